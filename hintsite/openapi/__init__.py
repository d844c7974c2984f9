"""The OpenAPI description. Requests come from the serializers that validate them; answers are described here."""
