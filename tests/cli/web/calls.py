"""Talking to the editor's server as a script does, and editing its documents by hand."""

import json
import time

PETS = "CATX\nDOGY\nQRSZ\n\ncat, dog, cow\n"
SET_B = {"puzzle": 0, "do": "set", "cells": [[0, 0]], "text": "b"}
RULES = {"lang": "en", "mode": "auto", "game": None, "diagonals": True, "wrap": False}


def settled(editor, response):
    """The state once any reading that the request began is over."""
    assert response.status_code == 200, response.text
    state = response.json()
    while "reading" in state:
        time.sleep(0.02)
        state = editor.get("api/state").json()
    return state


def act(editor, name, **fields):
    return settled(editor, editor.post(f"api/{name}", json=fields))


def add(editor, word):
    return act(editor, "edit", puzzle=0, do="add", word=word)


def upload(editor, name, data):
    return settled(editor, editor.post("api/open", params={"name": name}, content=data))


def words_of(state):
    groups = state["page"]["puzzles"][0]["groups"]
    return {word["text"] for group in groups for word in group["words"]}


def add_by_hand(path, word):
    data = json.loads(path.read_text(encoding="utf-8"))
    data["puzzles"][0]["words"].append(word)
    path.write_text(json.dumps(data), encoding="utf-8")
