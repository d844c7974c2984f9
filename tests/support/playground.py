"""The playground, used as its page uses it."""

from tests.support.chat import Answer


class Window:
    def __init__(self, client):
        self.client = client

    def do(self, action, *, status=200, **body):
        response = self.client.post(f"/playground/{action}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json(object_hook=Answer)

    def say(self, message, **switches):
        return self.do("say", message=message, **switches)

    def click(self, label, **options):
        return self.do("answer", message=label, **options)
