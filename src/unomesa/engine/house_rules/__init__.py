"""One file for each house rule. The list of them is the fields of `Rules`."""
