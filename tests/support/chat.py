"""A chat server for tests: it speaks to the API through Django's test client."""

from urllib.parse import urlencode


class Answer(dict):
    """A JSON reply whose fields also read as attributes."""

    def __getattr__(self, name):
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    @property
    def capability(self):
        return self["hint"] and self["hint"]["capability"]

    @property
    def reasons(self):
        return {candidate["capability"]: candidate["reason"] for candidate in self["candidates"]}


class Chat:
    def __init__(self, client, user_id="u1"):
        self.client, self.user_id = client, user_id

    def as_user(self, user_id):
        return Chat(self.client, user_id)

    def send(self, method, path, *, status=200, **fields):
        fields = {"user_id": self.user_id} | fields
        if method in ("get", "delete"):
            response = getattr(self.client, method)(f"/api/v1/{path}?{urlencode(fields)}")
        else:
            response = getattr(self.client, method)(f"/api/v1/{path}", fields, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json(object_hook=Answer)

    def say(self, message, **fields):
        return self.send("post", "hints/check", message=message, **fields)

    def turn(self, message, **fields):
        return self.send("post", "turns", message=message, **fields)

    def report(self, type, **fields):
        return self.send("post", "hints/events", type=type, **fields)

    def detect(self, message, **fields):
        return self.send("post", "preferences/detect", message=message, **fields).proposals

    def propose(self, **fields):
        return self.send("post", "proposals", **{"polarity": "like"} | fields).proposals[0]

    def confirm(self, proposal, **fields):
        return self.send("post", f"proposals/{proposal.id}/confirm", **fields)

    def decline(self, proposal, **fields):
        return self.send("post", f"proposals/{proposal.id}/decline", **fields)

    def edit(self, proposal, **fields):
        return self.send("patch", f"proposals/{proposal.id}", **fields)

    def save(self, statement, **fields):
        (proposal,) = self.detect(statement)
        return self.confirm(proposal, **fields).preference

    def saved(self, **fields):
        return self.send("get", "preferences", **fields).results

    def saved_values(self):
        return [preference.value for preference in self.saved()]

    def export(self):
        return self.send("get", "preferences/export")

    def import_file(self, document, *, status=200, **query):
        query = urlencode({"user_id": self.user_id} | query)
        response = self.client.post(f"/api/v1/preferences/import?{query}", document, content_type="application/json")
        assert response.status_code == status, response.content
        return response.json(object_hook=Answer)
