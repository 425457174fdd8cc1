"""Tagged tokens to phrases. The only importer of lark."""
