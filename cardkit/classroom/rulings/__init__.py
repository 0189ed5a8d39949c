"""The lesson on reading rules: judging tricks from the written rules alone."""
