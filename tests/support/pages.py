"""Reads a rendered page without a browser."""

import html
import json
import re


def get_page(client, path, **query):
    response = client.get(path, params=query, headers={"Accept": "text/html"})
    assert response.status_code == 200, words(response.text)
    return response.text


def words(page):
    """The text of a page's main part, on one line."""
    main = page[page.find("<main") : page.find("</main>")]
    return " ".join(html.unescape(re.sub(r"""<(?:[^>"']|"[^"]*"|'[^']*')*>""", " ", main)).split())


def figures(page):
    return [json.loads(figure) for figure in re.findall(r"data-figure='([^']*)'", page)]


def traces(figure):
    return {trace["meta"]["name"]: trace for trace in figure["data"]}


def labels(figure):
    return [annotation["text"] for annotation in figure["layout"]["annotations"]]
