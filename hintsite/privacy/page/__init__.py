"""The page on which a user sees and manages what is remembered about them."""
