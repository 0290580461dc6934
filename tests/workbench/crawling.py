"""Follows the workbench's links, as a reader who clicks on everything would."""

import re
from urllib.parse import parse_qs, urljoin, urlsplit

from lxml import html

_UNSEEN = "//script | //style | //template | //code | //*[@id='language'] | //*[contains(@class, 'terminal')]"


def _kind_of_page(url):
    """Pages that differ only in a form, a definition or a query's values are of one kind."""
    address = urlsplit(url)
    path = re.sub(r"/(forms|definitions|tables|indicators|editions/r-\d+)/[^/]+$", r"/\1/", address.path)
    return path, frozenset(parse_qs(address.query))


def crawl(client, *more):
    """Yields one reply for each kind of page or file that the home page, or those other paths, lead to."""
    root = str(client.base_url)
    waiting, seen = [root, *(root + path.lstrip("/") for path in more)], set()
    for url in waiting:
        if url.startswith(root) and _kind_of_page(url) not in seen:
            seen.add(_kind_of_page(url))
            yield (reply := client.get(url, follow_redirects=True))
            if is_page(reply):
                waiting += [urljoin(url, link) for link in html.fromstring(reply.text).xpath("//a/@href")]


def is_page(reply):
    return reply.headers["content-type"].startswith("text/html") and "content-disposition" not in reply.headers


def prose(reply):
    """Each piece of text that a reader sees, but for what is set as code."""
    page = html.fromstring(reply.text)
    for element in page.xpath(_UNSEEN):
        element.drop_tree()
    return [text.strip() for text in page.xpath("//text() | //@placeholder | //@title") if text.strip()]
