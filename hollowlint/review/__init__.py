"""A second reading by a person or a language model: the packets that go out, and the answers that come back."""
