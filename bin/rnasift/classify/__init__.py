"""From features to the columns of the score table."""
