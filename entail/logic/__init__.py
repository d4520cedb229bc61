"""Judge two sentences by natural logic: parse, align, list the changes, and weigh them."""
