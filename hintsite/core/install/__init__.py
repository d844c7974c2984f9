"""Making a database ready: migrations, shipped defaults and the first login."""
