import pytest

from shop.knowledge.files import MAX_FILE, read_folder

PAGE = """<!doctype html><html><head><title>Returns | Shop</title><style>p {}</style></head><body>
<nav>Home</nav><main><h1>Returns &amp; refunds</h1><script>track()</script><h2>How</h2>
<p>Within <b>30</b> days.</p><ul><li>Unused</li></ul></main><footer>© Shop</footer></body></html>"""


def read(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [(article["title"], article["body"]) for article in read_folder(folder)]


@pytest.mark.parametrize(
    ("name", "content", "article"),
    [
        ("a.md", "# Returns\r\n\r\nThirty days.\r\n", ("Returns", "Thirty days.")),
        ("a.MD", "Returns\n=======\nThirty days.", ("Returns", "Thirty days.")),
        (
            "a.md",
            '---\ntitle: "Returns: how"\nslug: r\n---\n# Steps\nPack.',
            ("Returns: how", "# Steps\nPack."),
        ),
        ("sub/gift-cards.md", "They never expire.", ("gift cards", "They never expire.")),
        ("a.html", PAGE, ("Returns & refunds", "## How\n\nWithin **30** days.\n\n- Unused")),
        ("a.htm", "<title>Hours</title><p>Nine to six.", ("Hours", "Nine to six.")),
    ],
)
def test_title_and_text_are_found_where_people_put_them(tmp_path, name, content, article):
    others = {"logo.png": b"\x89PNG\0", "._a.md": b"\0", ".git/notes.md": "Private"}

    assert read(tmp_path, {name: content} | others) == [article]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("签收后三十天内可以退货，运费由买家承担。", "gbk"),
        ("七天包退。", "gbk"),
        ("簽收後三十天內可以退貨，運費由買家承擔。", "big5"),
        ("签收后可以退货。", "utf-16"),
        ("签收后可以退货。", "utf-8-sig"),
        ("We don’t charge the £5 fee at our café.", "cp1252"),
        ("It’s the customer’s choice.", "cp1252"),
    ],
)
def test_ordinary_encodings_are_read(tmp_path, text, encoding):
    assert read(tmp_path, {"a.md": f"# Title\n{text}".encode(encoding)}) == [("Title", text)]


def test_a_page_is_read_in_the_encoding_that_it_declares(tmp_path):
    page = '<meta charset="shift_jis"><h1>返品</h1><p>できます</p>'.encode("shift_jis")

    assert read(tmp_path, {"a.html": page}) == [("返品", "できます")]


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"a.pdf": "%PDF"}, "no Markdown or HTML file"),
        ({"a.md": b"PK\3\4\0\0"}, "a.md: this is not a text file"),
        ({"a.md": b"x" * (MAX_FILE + 1)}, "a.md: the file is larger than 5 MB"),
        ({"a.html": "<div>" * 2000 + "x"}, "a.html: its HTML is nested too deeply"),
    ],
)
def test_a_bad_file_is_named(tmp_path, files, error):
    with pytest.raises(ValueError, match=error):
        read(tmp_path, files)


@pytest.mark.parametrize(
    "left_out",
    [
        {"a.md": "# Only a title\n\n## And another"},
        {"a.md": "---\ntitle: Fees\ndraft: true # until May\n---\nSecret"},
        {"a.md": '+++\ntitle = "Fees"\ndraft = true\n+++\nSecret'},
        {"a.md": '{\n  "title": "Fees",\n  "draft": true\n}\nSecret'},
        {"a.html": "---\npublished: false\n---\n<p>Secret</p>"},
        {"a.mdx": "---\nunlisted: true\n---\nSecret"},
        {"a.md": "---\npublishDate: 2099-05-01T09:00:00Z\n---\nSecret"},
        {"a.md": "---\nexpiryDate: 2020-05-01\n---\nSecret"},
        {"_index.md": "---\ntitle: Help\n---\n{{< children >}}"},
        {"_drafts/a.md": "Secret", "_site/a.html": "Built", "node_modules/x/README.md": "Code"},
        {"_partial.mdx": "Included", "robots.txt": "Disallow: /"},
    ],
)
def test_what_a_site_would_not_show_is_left_out(tmp_path, left_out):
    page = {"hours.md": "---\ndraft: false\ndate: 2020-01-01\n---\nNine to six."}

    assert read(tmp_path, page | left_out) == [("hours", "Nine to six.")]


def test_of_a_whole_site_only_the_content_is_read(tmp_path):
    files = {"hugo.toml": "", "README.md": "Run hugo.", "public/gifts/index.html": "<p>Wrapped.</p>"}

    assert read(tmp_path, files | {"content/gifts/index.md": "Wrapped."}) == [("gifts", "Wrapped.")]


def test_a_title_that_is_taken_gets_its_folders_name(tmp_path):
    files = {
        "care/a.md": "# Basics\nOil it.",
        "gifts/a.md": "# Basics\nWrap it.",
        "gifts/b.md": "# Basics\nTag it.",
    }

    assert [title for title, _body in read(tmp_path, files)] == [
        "Basics",
        "Basics (gifts)",
        "Basics (gifts 2)",
    ]


@pytest.mark.parametrize(
    ("written", "body"),
    [
        ("<p>Within <b>9 days</b>.</p>\n\n- *Unused*", "Within **9 days**.\n\n- *Unused*"),
        ("Free.<!-- ask Bo first -->", "Free."),
        ("Free.{% comment %}Ask Bo first.{% endcomment %}", "Free."),
        ('{{< note >}}See [fees]({{< ref "fees" >}}).{{< /note >}}', "See fees."),
        ("import Tabs from '@theme/Tabs';\n\n<Tabs>Free.</Tabs>\n\n:::tip\nAsk.\n:::", "Free.\n\n\nAsk."),
        ("Write <order number> on it.<br>Thanks", "Write <order number> on it.  \nThanks"),
        ("Type `<b>{% x %}</b>` if 1 < 2.", "Type `<b>{% x %}</b>` if 1 < 2."),
    ],
)
def test_markup_becomes_plain_markdown(tmp_path, written, body):
    assert read(tmp_path, {"a.mdx": written}) == [("a", body)]
