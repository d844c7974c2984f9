import gzip

import pytest
from django.templatetags.static import static

PLOTLY = "plotly/plotly.min.js"


def test_a_file_is_compressed_for_a_client_that_takes_that(client):
    plain, packed = (client.get(static(PLOTLY), headers={"Accept-Encoding": takes}) for takes in ("", "gzip, br"))
    assert gzip.decompress(packed.content) == plain.content
    assert len(packed.content) < len(plain.content) / 3
    assert (plain.get("Content-Encoding"), packed["Content-Encoding"]) == (None, "gzip")
    assert (packed["Vary"], "javascript" in packed["Content-Type"]) == ("Accept-Encoding", True)


def test_only_a_url_that_names_the_content_may_be_kept_for_good(client):
    assert "immutable" in client.get(static(PLOTLY))["Cache-Control"]
    for url in (f"/static/{PLOTLY}", f"/static/{PLOTLY}?v=earlier"):
        assert client.get(url)["Cache-Control"] == "public, max-age=3600"


def test_an_unchanged_file_is_not_sent_again(client):
    etag = client.get(url := "/static/admin/css/base.css")["ETag"]
    assert client.get(url, headers={"If-None-Match": etag}).status_code == 304
    assert client.get("/static/hintsite/site.css", headers={"If-None-Match": etag}).status_code == 200


@pytest.mark.parametrize("name", ["", "admin", "admin/css/", "missing.js", "../settings.py", "admin/../../wsgi.py"])
def test_anything_else_is_not_found(db, client, name):
    assert client.get(f"/static/{name}").status_code == 404
