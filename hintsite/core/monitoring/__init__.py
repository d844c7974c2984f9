"""What Prometheus scrapes: the series, the files in which workers keep them, and the route."""
