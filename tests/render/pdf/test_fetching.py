import base64
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pypdfium2
import pytest
from PIL import Image

import foldsheet
from foldsheet import FoldsheetError
from tests.render.pdf.pages import printed

RED = (255, 0, 0)


@pytest.fixture
def server():
    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.requests = []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def red_file(tmp_path):
    Image.new("RGB", (20, 20), RED).save(tmp_path / "red.png")
    return (tmp_path / "red.png").as_uri()


@pytest.fixture
def linking_svg(server, red_file):
    return f"""<svg xmlns="http://www.w3.org/2000/svg" width="60" height="20">
      <rect width="20" height="20" fill="blue"/>
      <image x="20" width="20" height="20" href="{red_file}"/>
      <image x="40" width="20" height="20" href="{server.address}/picture.png"/>
    </svg>""".encode()


def colours(pdf):
    [page] = pypdfium2.PdfDocument(pdf.read_bytes())
    return {colour for _, colour in page.render(scale=2).to_pil().convert("RGB").getcolors(2**24)}


def test_a_page_cannot_load_from_a_server(engine, tmp_path, server):
    with pytest.raises(FoldsheetError, match=rf"asks for {server.address}/a\.png.*regular\.ttf"):
        printed(tmp_path, 1, f'<img src="{server.address}/a.png" alt="">')
    assert server.requests == []
    assert not (tmp_path / "sheet.pdf").exists()


def test_a_page_cannot_load_a_file(engine, tmp_path, red_file):
    with pytest.raises(FoldsheetError, match=r"A template asks for file.*printing loads only"):
        printed(tmp_path, 1, f'<img src="{red_file}" alt="">')


def test_a_logo_that_links_to_a_server_is_refused_unfetched(server, tmp_path):
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">
      <image width="20" height="20" href="{server.address}/picture.png"/></svg>"""
    (logo := tmp_path / "logo.svg").write_text(svg, encoding="utf-8")
    with pytest.raises(FoldsheetError, match=r"linked image.*Export it as a PNG"):
        foldsheet.load(logo=logo)
    assert server.requests == []


def test_even_an_svg_inside_a_template_loads_nothing(engine, tmp_path, server, linking_svg):
    picture = f'<img src="data:image/svg+xml;base64,{base64.b64encode(linking_svg).decode()}">'
    if engine == "browser":  # which lets no picture load anything, and does not say so
        assert RED not in colours(printed(tmp_path, 1, picture))
    else:
        with pytest.raises(FoldsheetError, match="printing loads only"):
            printed(tmp_path, 1, picture)
    assert server.requests == []
