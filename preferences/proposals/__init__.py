"""What we would remember: propose, preview, edit, confirm."""
