"""Only the page with the printed token gets in, and bad requests get plain answers."""

import pytest


def test_every_request_for_the_users_data_needs_the_token(by_hand):
    client, rules = by_hand.editor.app.test_client(), by_hand.editor.app.url_map.iter_rules()
    guarded = [rule for rule in rules if rule.endpoint not in ("static", "shared")]
    assert len(guarded) > 10
    for rule in guarded:
        path = rule.build({"key": 1, "direction": "undo"}, append_unknown=False)[1]
        for headers in {}, {"Authorization": "Bearer é"}:
            method = "POST" if "POST" in rule.methods else "GET"
            assert client.open(path, method=method, headers=headers).status_code == 403, path


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test:80"},
        {"Origin": "http://example.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_hosts_and_origins_are_refused_even_with_the_token(by_hand, headers):
    assert by_hand.client.get("/api/state", headers={"Origin": "http://localhost"}).json["project"]
    response = by_hand.client.get("/api/state", headers=headers)
    assert response.status_code == 403 and "Access-Control-Allow-Origin" not in response.headers


def test_a_ticket_serves_once(by_hand):
    client, guard = by_hand.editor.app.test_client(), by_hand.editor.guard
    link = f"/?token={guard.ticket()}"
    with client.get(link, follow_redirects=True) as page:
        assert page.request.args["token"] == guard.token and "<title>" in page.text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert client.get(link).status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        {"action": "explode"},
        {"action": None},
        {"word": 99},
        {"word": -1},
        {"word": True},
        {"value": 99},
        {"value": 1},
        {"value": "2"},
        {"revision": "1"},
        {"shown": [1, 2]},
        {"shown": [{}, {}]},
        {"action": "form", "value": " "},
        {"action": "split-word", "value": "dogs"},
        {"action": "merge", "word": 1},
        {"action": "split-sentence"},
        {"action": "join"},
        {"action": "accept"},
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(by_hand, bring, project, body):
    before = bring("Dogs/NOUN bark/VERB\n")
    good = {"action": "head", "word": 0, "value": 2, "revision": 1}
    assert by_hand.post("sentences/1", 400, **good | body)["error"].endswith(".")
    assert list(project.teaching().drafts.values()) == before


def test_other_bad_requests(by_hand):
    assert (
        by_hand.client.post("/api/undo", data="{", content_type="application/json").status_code
        == 400
    )
    assert by_hand.client.post("/api/undo", json=[]).status_code == 400
    assert by_hand.client.post("/api/undo", json={"step": "x" * 3_000_000}).status_code == 413
    assert "no longer" in by_hand.get("sentences/7", 404)["error"]
    for path in "sentences?filter=x", "export?format=x", "export":
        by_hand.get(path, 400)
    assert by_hand.get("next") == {"sentence": None}
