"""Builds the files that students hand in, without the code that reads them."""

import io
import zipfile
from itertools import starmap

import docx
import xlsxwriter
from xlwt.CompoundDoc import XlsDoc

from cged.intake.reading import ReadOptions, read_bytes

ESSAY = "我昨天去了了学校，看见很多朋友。"
OTHER = "他的中文说得很好，可是不会写汉字。"
THIRD = "周末我们一起去公园散步，天气非常好。"

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
    'xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)
PICTURE = "<w:r><w:pict><v:shape><v:imagedata/></v:shape></w:pict></w:r>"
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)


def upload(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return list(read_bytes(name, data, ReadOptions(**options)))


def texts(documents):
    return {document.id: document.text for document in documents}


def refusal(documents):
    (document,) = documents
    assert (document.text, document.checked, document.origin.unreadable) == (None, False, True)
    return document.reason


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def old_office(stream, content=""):
    """The container of .doc, .xls and encrypted files, with one stream."""

    def entry(name):
        encoded = f"{name}\0".encode("utf-16-le")
        return encoded.ljust(64, b"\0") + len(encoded).to_bytes(2, "little")

    XlsDoc().save(output := io.BytesIO(), content.encode("utf-16-le"))
    return output.getvalue().replace(entry("Workbook"), entry(stream))


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(part if part.startswith('<') else run(part) for part in content)}</w:p>"


def table(*cells):
    return table_of([cells])


def table_of(rows):
    """A cell is its text, or that and its properties."""

    def cell(content):
        text, properties = content if isinstance(content, tuple) else (content, "")
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"

    inside = "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows)
    return f"<w:tbl>{inside}</w:tbl>"


def inserted(text):
    return f'<w:ins w:id="90" w:author="学生">{run(text)}</w:ins>'


def deleted(text):
    return f'<w:del w:id="91" w:author="学生"><w:r><w:delText>{text}</w:delText></w:r></w:del>'


def guided(text, pinyin):
    guide = f"<w:rubyPr/><w:rt>{run(pinyin)}</w:rt><w:rubyBase>{run(text)}</w:rubyBase>"
    return f"<w:r><w:ruby>{guide}</w:ruby></w:r>"


def field(code, result=""):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    shown = mark("separate") + run(result) if result else ""
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{shown}{mark('end')}"


def guided_by_field(text, pinyin):
    return field(rf'EQ \* jc2 \* "Font:宋体" \* hps10 \o\ad(\s\up 9({pinyin}),{text})')


def text_box(text):
    content = f"<w:txbxContent>{paragraph(text)}</w:txbxContent>"
    return (
        '<w:r><mc:AlternateContent><mc:Choice Requires="wps">'
        f"<w:drawing><wps:txbx>{content}</wps:txbx></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><v:shape><v:textbox>{content}</v:textbox></v:shape></w:pict>"
        "</mc:Fallback></mc:AlternateContent></w:r>"
    )


def word_file(*blocks, **parts):
    """`parts` are further ones, such as comments or footnotes, each by its inner XML."""
    package = "http://schemas.openxmlformats.org/package/2006"
    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"

    def links(targets):
        each = (
            f'<Relationship Id="r{name}" Type="{LINKS}/{name}" Target="{target}"/>'
            for name, target in targets.items()
        )
        return f'<Relationships xmlns="{package}/relationships">{"".join(each)}</Relationships>'

    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{kind}.{content}+xml"/>'
        for name, content in {"document": "document.main", **{n: n for n in parts}}.items()
    )
    parts = {"document": f"<w:body>{''.join(blocks)}</w:body>", **parts}
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{package}/content-types"><Default Extension='
            '"rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f"{overrides}</Types>",
            "_rels/.rels": links({"officeDocument": "word/document.xml"}),
            "word/_rels/document.xml.rels": links({n: f"{n}.xml" for n in list(parts)[1:]}),
            **{f"word/{n}.xml": f"<w:{n} {NAMESPACES}>{xml}</w:{n}>" for n, xml in parts.items()},
        }
    )


def workbook(rows=None, *, corner=(0, 0), hidden=(), properties=None, **worksheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True}) as book:
        book.set_properties(properties or {})
        for name, content in (worksheets or {"Sheet1": rows}).items():
            sheet = book.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            for number, row in enumerate(content):
                sheet.write_row(corner[0] + number, corner[1], row)
    return output.getvalue()


TO_UNICODE = "/Encoding /Identity-H /ToUnicode 4 0 R"


def pdf(*pages, font=TO_UNICODE, ordering="Identity"):
    """Each page is a list of lines: a text, (text, x, y), or None for a picture.

    Text in bytes is in the given font, and any other in one that says what its characters are.
    """
    pages = [
        [
            line if isinstance(line, tuple) else (line, 50, 780 - 20 * n)
            for n, line in enumerate(page)
        ]
        for page in pages
    ]
    codes = {ord(c) >> 8 for p in pages for line, *_ in p if isinstance(line, str) for c in line}
    ranges = "".join(f"<{code:02X}00> <{code:02X}FF> <{code:02X}00>\n" for code in codes)

    def typeface(mapping, ordering):
        system = f"/CIDSystemInfo << /Registry (Adobe) /Ordering ({ordering}) /Supplement 2 >>"
        glyphs = f"<< /Type /Font /Subtype /CIDFontType2 /BaseFont /Song /DW 1000 {system} >>"
        kind = "/Type /Font /Subtype /Type0 /BaseFont /Song"
        return f"<< {kind} {mapping} /DescendantFonts [{glyphs}] >>"

    def stream(content, about=""):
        return f"<< {about} /Length {len(content)} >>\nstream\n{content}\nendstream"

    def drawn(line, x, y):
        if line is None:
            return "q 400 0 0 600 50 50 cm /Photo Do Q"
        name, data = (
            ("Song", line.encode("utf-16-be")) if isinstance(line, str) else ("Other", line)
        )
        return f"BT /{name} 12 Tf {x} {y} Td <{data.hex()}> Tj ET"

    kids = " ".join(f"{7 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 595 842] >>",
        typeface(TO_UNICODE, "Identity"),
        stream(f"begincmap\n{len(codes)} beginbfrange\n{ranges}endbfrange\nendcmap"),
        stream("x", "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray"),
        typeface(font, ordering),
    ]
    for page in pages:
        resources = "<< /Font << /Song 3 0 R /Other 6 0 R >> /XObject << /Photo 5 0 R >> >>"
        links = f"/Parent 2 0 R /Contents {len(objects) + 2} 0 R /Resources {resources}"
        objects += [f"<< /Type /Page {links} >>", stream("\n".join(starmap(drawn, page)))]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF"
    return (body + index + trailer).encode()


def revised(data):
    """A Word file after someone has typed in it."""
    document = docx.Document(io.BytesIO(data))
    document.add_paragraph("我改好了。")
    document.save(output := io.BytesIO())
    return output.getvalue()
