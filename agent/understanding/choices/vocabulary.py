"""Everyday words for goods, so that "蓝色的杯子" finds a "Blue mug" in a catalogue that has one language."""


def _table(entries: str) -> dict[str, str]:
    """Each word of an entry, mapped to the entry's first."""
    return {word: entry.split()[0] for entry in entries.split(",") for word in entry.split()}


COLOURS = _table(
    "black 黑色 黑, white 白色 白, red 红色 红, blue 蓝色 蓝, green 绿色 绿, yellow 黄色 黄, purple 紫色 紫,"
    "pink 粉红色 粉色 粉, grey gray 灰色 灰, brown 棕色 咖啡色 棕, orange 橙色 橙, silver 银色 银, gold 金色,"
    "beige 米色, navy 藏青色"
)
SIZES = _table(
    "xs, s small 小号 小码, m medium 中号 中码, l large 大号 大码, xl 加大号 加大码, xxl 2xl, xxxl 3xl"
)
GOODS = _table(
    "mug 马克杯 杯子, lamp 台灯 灯, shirt tshirt tee t恤 衬衫, shoe 鞋子 鞋, boot 靴子, hoodie 卫衣,"
    "jacket 夹克 外套 羽绒服, sock 袜子, hat 帽子, scarf 围巾, dress 连衣裙 裙子, trouser pant 裤子,"
    "backpack 背包 双肩包, headphone earphone earbud 耳机 耳塞, laptop 笔记本电脑,"
    "keyboard 键盘, mouse 鼠标, tablet 平板, espresso coffee 咖啡,"
    "phone smartphone 手机, camera 相机, speaker 音箱, charger 充电器, cable 数据线, monitor 显示器,"
    "watch wristwatch 手表, kettle 水壶, bottle 水瓶, chair 椅子, umbrella 雨伞, towel 毛巾, pillow 枕头,"
    "blanket 毯子, candle 蜡烛, belt 皮带 腰带, bicycle bike 自行车, sweater jumper 毛衣, coat 大衣,"
    "glove 手套, wallet 钱包, puzzle 拼图"
)
MATERIALS = _table(
    "cotton 纯棉 全棉, leather 真皮 皮革 皮质, glass 玻璃, wireless 无线, wired 有线, wool 羊毛, silk 真丝,"
    "steel 不锈钢, plastic 塑料, metal 金属, wood wooden 木质 实木, ceramic 陶瓷, nylon 尼龙, polyester 涤纶"
)
SYNONYMS = COLOURS | SIZES | GOODS | MATERIALS
