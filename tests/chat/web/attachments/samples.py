from io import BytesIO

from PIL import Image

PDF = b"%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n"


def picture(format="PNG", size=(64, 48), mode="RGB"):
    Image.new(mode, size, "teal").save(content := BytesIO(), format)
    return content.getvalue()
