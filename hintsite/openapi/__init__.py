"""The OpenAPI document and its page. Each route is described beside its view."""
