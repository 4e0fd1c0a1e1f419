"""From users' files to rows of the record table."""
