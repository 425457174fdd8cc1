"""Links facts, settles authority and answers typed queries. The only importer of networkx."""
