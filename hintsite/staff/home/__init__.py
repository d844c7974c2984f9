"""The home page: what needs the staff, and on a new install the first steps."""
