"""Every word that the analyst knows but for dates and goods, in the order in which they are tried."""

import re
from difflib import get_close_matches
from typing import Any

from agent.flows.sales.dates import MONTH_NAMES, NUMBER, number
from agent.flows.sales.sentence import FILLER, UNKNOWN, Entry
from agent.understanding.patterns import HAN, pattern

FILLERS = """(?:what|how|that|it|let)'?s 's (?:i|we)'(?:d|ve|re) a an the our my we i me us you u it they them
    that this these those there is are was were be been do does did doing done have has had get got go going
    went can could would will show tell give list see know look(?:ing|ed)? like want need check find pull run
    breakdown split sort(?:ed)? group(?:ed)? chart graph please pls plz thanks? thx hi hey hello ok(?:ay)? so
    um quick(?:ly)? again for on totals? overall altogether all whole entire any data shop store business
    placed received ordered collect(?:ed)? charged? perform(?:ed|ing)? generated? called named"""
CHINESE_FILLERS = """请问 麻烦 谢谢 告诉 知道 我们 咱们 店[里铺] 总[共计的体]? 合计 分别 统计 数据 汇总 查询
    显示 列出 期间 之间 所有 全部 多少 为止 [的了吗吧啊呀是有请帮给我想要看查算下共收相]"""
# By themselves these name no product, though a name may hold them.
NO_PRODUCTS = """profits? margins? costs? price discounts? net gross average customers? country city region
    stock forecast next new order weekends? (?:mon|tues|wednes|thurs|fri|satur|sun)days? morning night spring
    summer autumn winter first last no more less under time rate share cash online why when who where"""
# A slip in one of these, or in a month's name, is read as meant.
SPELT_OUT = """revenue sales orders units quantity refunds refunded average product products category
    categories cancelled excluding including except without compared between since before month months monthly
    week weekly quarter year yesterday today last best worst total analyse selling sellers many much what"""


def any_of(words: str) -> str:
    return "|".join(words.split())


def entry(kind: str, value: Any, english: str, chinese: str = "") -> Entry:
    return kind, value, pattern(rf"\b(?:{english})\b", *filter(None, [chinese]))


# Phrases in which a word does not have its usual sense.
IDIOMS = [
    entry(FILLER, None, "may (?:i|we)|(?:in|grand) total|so far", "一下|一共|到底|在内"),
    entry(FILLER, None, "(?:break|broken)(?: it| that)? down|(?:add|sum|pull|look)(?: it| that)? up"),
    entry(
        "against",
        "year",
        "year[ -]o(?:n|ver)[ -]year|yoy|(?:same \\w+ (?:of |in )?last year)|a year (?:ago|earlier|before)",
        "同比|[去上]年同期",
    ),
    entry(
        "against", "period", "(?:month|week|quarter)[ -]o(?:n|ver)[ -](?:month|week|quarter)|mom|qoq", "环比"
    ),
    entry(
        "unsupported",
        None,
        "days? of (?:the )?week|after tax|time of day|with \\w+ without",
        "星期几|周几|税后",
    ),
]

WORDS = [
    entry(
        "measure",
        "refund_rate",
        "(?:refund|return)s? (?:rate|ratio|percent\\w*)|rate of (?:refund|return)s?",
        "退[款货]率",
    ),
    entry(
        "measure",
        "average_order",
        "(?:average|avg|mean) (?:order|basket)(?: value| size)?|aov",
        "客单价|平均订单(?:金额)?",
    ),
    entry("measure", "refunded", "refund(?:s|ed)?|return(?:s|ed)|pa(?:id|y) back", "退[款货]金?额?|退了"),
    entry(
        "measure",
        "units",
        "units?|quantity|qty|volume|pieces|(?:how many|number of) (?:items|products)",
        "销售?量|件数|(?:多少|几)件",
    ),
    entry(
        "cancelled", "without", "(?:not|non|un)[ -]?cancell?ed(?: orders)?", "(?:未|没有?)被?取消的?(?:订单)?"
    ),
    entry(
        "cancelled",
        "only",
        "(?:cancell?ed|cancell?ations?|cancels?)(?: orders?| ones)?",
        "[已被]?取消的?(?:订单)?",
    ),
    entry(
        "measure",
        "orders",
        "orders|order (?:count|numbers)|invoices",
        "订单[数量]*|多少[个笔]?订?单|单[量数]",
    ),
    entry(
        "measure",
        "revenue",
        "revenues?|rev|turnover|income|takings|order value",
        "销售金?额|营收|收入|营业额|流水",
    ),
    entry("tax", False, "(?:before|pre|net of)[ -](?:tax|vat)", "税前|未税|不含税"),
    entry("tax", True, "(?:tax|vat)[ -]inclu(?:ded|sive)", "含税"),
    entry("tax", None, "(?:sales )?tax(?:es)?|vat|gst", "(?:增值)?税[额费款金]?"),
    entry("shipping", None, "shipping(?: costs?| fees?)?", "运费"),
    entry("change", None, "(?:grew|rose|fell|dropped|changed) (?:the )?most", "(?:增长|下降|下滑)最多"),
    entry("rank", "best sellers", "(?:best|top)[ -]?sell(?:ers?|ing)", "最?畅销|最好卖|热销|热卖"),
    entry("rank", "worst sellers", "(?:worst|slow|slowest)[ -](?:sell|mov)(?:ers?|ing)", "最?滞销"),
    entry("product", None, "sellers?|selling"),
    entry(
        "measure",
        "sales",
        "sales?|sell|sold|make|made|take|took|earn(?:ed)?|bring in|brought in",
        "销售|业绩|生意|售出|卖[出得]?",
    ),
    entry(
        "everything",
        None,
        "all (?:categories|currencies|products)|everything",
        "(?:所有|全部)(?:品类|类别|分类|币种|商品|产品)",
    ),
    entry("category", None, "(?:product )?categor(?:y|ies)", "(?:商品|产品)?(?:品类|类别|分类|类目)"),
    entry("product", None, "products?|items?|skus?", "商品|产品|单品|东西"),
    entry(
        "excluding",
        None,
        "exclud(?:e|ing)|excl?|ex|except(?: for)?|without|w/o|(?:apart|aside) from|other than|minus"
        "|not (?:counting|including)|(?:but )?not|ignor(?:e|ing)|leav(?:e|ing) out",
        "不包?[含括]|不算|不计|除[了去掉]|[排剔扣]除|去[掉除]",
    ),
    entry("excluded", None, "excluded", "除外|[以之]外"),
    entry("excluding", None, "barring", "除"),
    entry("including", None, "includ(?:e|ing)|incl?|counting|plus", "包[含括]|算上|加上|含"),
    entry("since", None, "(?:since|starting(?: from| in| on)?)(?: the (?:start|beginning) of)?", "自从"),
    entry("onwards", None, "onwards?|(?:to|till|until) (?:date|now)", "以来|至今|到现在|到目前|起|开始"),
    entry("after", None, "after"),
    entry("afterwards", None, "and later", "[之以]后"),
    entry("before", None, "before|prior to"),
    entry("beforehand", None, "and earlier", "[之以]前"),
    entry("until", None, "(?:until|till|up to|through|thru)(?: the end of)?", "截[至止]到?"),
    entry(
        "versus",
        None,
        "compared? (?:it |that )?(?:to|with|against)|vs|v|versus|against"
        "|(?:more |less |better |worse |higher |lower )?than",
        "对比|相比于|相较于?|比(?![较例率])",
    ),
    entry("compare", None, "compared?|comparison|difference|better", "相比|比较|更好|(?<=哪个)好"),
    entry("between", None, "between"),
    entry(
        "rank", "top", "top|rank(?:ed|ing)?", rf"排[名行]榜?|前(?= ?(?:{NUMBER})(?![\d年月季天周]|个[月季]))"
    ),
    entry(
        "rank",
        "high",
        "best|most(?: popular)?|highest|biggest|largest|busiest|strongest|peak",
        "最[好高多佳大旺]",
    ),
    entry(
        "rank",
        "low",
        "bottom|worst|least|lowest|fewest|slowest|quietest|weakest",
        rf"最[差低少淡]|倒数|后(?= ?(?:{NUMBER})(?![\d年月季天周]|个[月季]))",
    ),
    entry("step", "day", "daily", "日报"),
    entry("step", "week", "weekly", "周报"),
    entry("step", "month", "monthly", "月度|月报"),
    entry("step", "quarter", "quarterly"),
    entry("step", "year", "yearly|annual(?:ly)?", "年度"),
    entry("unit", "day", "days?|date", "一?天|日期?"),
    entry("unit", "week", "weeks?", "一?(?:周(?!末)|个?星期)"),
    entry("unit", "month", "months?", "(?:一?个)?月份?"),
    entry("unit", "quarter", "quarters?", "(?:一?个)?季度"),
    entry("unit", "year", "years?", "一?年"),
    entry("by", None, "by|per|each|every", "按照?|每|逐|各个?"),
    entry("count", None, "how many|number of|count(?: of)?", "(?:多少|几)[个只条台套瓶盒袋]|数量"),
    entry("amount", None, "how much|value|worth|amount|money", "多少钱|金额|总额"),
    entry("which", None, "which|what", "哪[一些]?[个款种]?|什么"),
    entry(
        "analyse",
        None,
        "analy[sz](?:e|is)|report|summar(?:y|i[sz]e)|overview|how|figures|numbers|performance|trend",
        "分析|报告|报表|概况|总结|怎么样|如何|情况|表现|趋势|走势",
    ),
    entry(
        "change",
        None,
        "gr[eo]w(?:th)?|changed?|increased?|decreased?|drop(?:ped)?|rise|rose|f[ae]ll|up|down",
        "增长|增加|变化|下降|减少|[涨跌]",
    ),
    entry("refine", None, "now|only|just|but|same|instead|about", "那么?|再|只|仅|[换改]成|呢"),
    entry("and", None, "and|or", "以及|还是|[和与跟及或、,&]"),
    entry("to", None, "to(?: the end of)?", "[到至~—]|(?<![a-z])-|-(?![a-z])"),
    entry("with", None, "with"),
    entry("from", None, "from(?: the (?:start|beginning) of)?", "[从自]"),
    entry("in", None, "in|at|during|over", "在"),
    entry("of", None, "of"),
    entry(FILLER, None, any_of(FILLERS), any_of(CHINESE_FILLERS)),
    entry(
        "number",
        lambda found: number(found[0].strip("个名款种")),
        rf"(?:{NUMBER})(?![.\d个名款种])",
        "[一二两三四五六七八九十]+[个名款种]?|(?<![\\da-z])\\d{1,3}[个名款种]",
    ),
    entry(
        "unsupported",
        None,
        any_of(NO_PRODUCTS),
        "利润|毛利|成本|客户|顾客|国家|地区|城市|渠道|库存|预测|周末|平均",
    ),
    (UNKNOWN, None, re.compile(rf"[{HAN}]+|[^\W{HAN}]+(?:['./][^\W{HAN}]+)*")),
    ("unsupported", None, re.compile(r"[^\s\0.?!;:()\"'。…/-]")),
]


def respelt(word: str) -> str:
    """The known word that this is a slip for, or else itself."""
    alike = [known for known in [*MONTH_NAMES, *SPELT_OUT.split()] if known[0] == word[0]]
    swapped = [known for known in alike if sorted(known) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, alike, 1, 0.82)), word) if len(word) > 3 else word
