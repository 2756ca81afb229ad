def option(id, en, zh=None, **more):
    return {"id": id, "label": {"en": en, "zh": zh or en}, **more}


LINES = [
    option("mug", "Ceramic mug", "陶瓷马克杯", quantity=3, words=["MUG-001"]),
    option("lamp", "Desk lamp (white)", "台灯（白色）"),
    option("phones", "Wireless headphones", "无线耳机"),
]
SHIRTS = [
    option("blue-m", "T-Shirt (blue, M, cotton)"),
    option("blue-s", "T-Shirt (blue, S, cotton)"),
    option("red-m", "T-Shirt (red, M, polyester)"),
]
SHOES = [option(f"size-{size}", f"Running Shoes ({size}, red)") for size in (2, 9, 10)]
