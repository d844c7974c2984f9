"""What the counts mean: rates, intervals and lift."""
