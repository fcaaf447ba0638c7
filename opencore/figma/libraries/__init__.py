"""How a document keeps copies of what it uses from libraries."""
