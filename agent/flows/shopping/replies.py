from collections.abc import Sequence

from agent.flows.shopping.bounds import Budget
from agent.wording import Reply, Text, in_each, listing, localise, money

WHAT_KIND = Reply(
    "What kind of product are you looking for? We have {categories}. A budget helps too.",
    zh="您想买哪一类商品？我们有{categories}。也可以告诉我预算。",
)
WHAT_PRODUCT = Reply("What are you looking for, and what is your budget?", zh="您想买什么？预算是多少？")
NO_MATCH = Reply("I couldn't match that to anything in stock.", zh="我没有找到对应的现货商品。")
WHAT_MATTERS = Reply(
    "We have several, from {low} to {high}. What is your budget, and what matters most to you?",
    zh="我们有好几款，价格从 {low} 到 {high}。您的预算是多少？最看重什么？",
)
UP_TO = Reply("Under {amount}", zh="{amount} 以内")
CHEAPEST = Reply("The cheapest", zh="最便宜的")
ANY_PRICE = Reply("Any price", zh="不限预算")
WHATEVER = Reply("Any is fine", zh="都可以")
OTHER_CURRENCY = Reply(
    "Our prices are in {currency}, and I can't convert from {stated}.",
    zh="本店以 {currency} 标价，我无法换算 {stated}。",
)
WHAT_BUDGET = Reply("What is your budget in {currency}?", zh="您的预算是多少 {currency}？")
COME_BACK = Reply(
    "Tell me when you know what you'd like, and I'll compare what we have.",
    zh="您想好了随时告诉我，我来帮您比较。",
)
NOT_SOLD = Reply(
    "Sorry, I can't find that among what we have in stock.", zh="抱歉，现货商品里没有找到您要的。"
)
SHOW_ME = Reply("Show me {category}", zh="我想看看{category}")

NOTHING_FITS = Reply(
    "Sorry, nothing in stock fits all of this: {terms}.", zh="抱歉，没有符合这些条件的现货：{terms}。"
)
STARTS_AT = Reply("Otherwise suitable ones start at {price}.", zh="符合其他条件的商品最低 {price}。")
NEAREST = Reply(
    "The nearest is the {name} at {price}, which misses only “{missed}”.",
    zh="最接近的是 {name}，售价 {price}，只有“{missed}”不符合。",
)
WHERE_TO_BUY = Reply(
    "I can't place orders in this chat, but you'll find the {name} in our shop as item {sku}.",
    zh="我不能在对话里下单，请到店内购买 {name}，货号是 {sku}。",
)
WHAT_INSTEAD = Reply(
    "My pick is still the {name}. Tell me what should be different, such as the price or a feature.",
    zh="我仍然推荐 {name}。想换一款的话，请告诉我哪方面要不一样，比如价格或功能。",
)
NOTHING_BETTER = Reply(
    "Nothing in stock that meets your other requirements is {better} than the {name} ({price}).",
    zh="在符合您其他要求的现货里，没有比 {name}（{price}）{better}的了。",
)
NOTHING_ELSE = Reply(
    "I have nothing else in stock that meets your requirements.", zh="没有其他符合您要求的现货了。"
)
BETTER = {
    ("cheap", 1): Reply("cheaper", zh="更便宜"),
    ("cheap", -1): Reply("more expensive", zh="更贵"),
    ("light", 1): Reply("lighter", zh="更轻"),
    ("light", -1): Reply("heavier", zh="更重"),
    ("big", 1): Reply("bigger", zh="更大"),
    ("big", -1): Reply("smaller", zh="更小"),
    ("fast", 1): Reply("faster", zh="更快"),
    ("quiet", 1): Reply("quieter", zh="更安静"),
}
BETTER_THAT_WAY = Reply("better in that respect", zh="在这方面更好")
CANNOT_TELL = Reply(
    "The details of what is in stock don't mention {words}, so I can't promise that.",
    zh="现货的资料里没有关于{words}的信息，这一点我无法确认。",
)
NOT_LISTED_AS = Reply("It isn't listed as {words}.", zh="它的资料里没有标明{words}。")
QUOTED = Reply("“{words}”", zh="“{words}”")

PICK = Reply("I recommend the {name} at {price}.", zh="我推荐 {name}，售价 {price}。")
FACT = Reply("{name} ({value})", zh="{name}（{value}）")
LEADS = Reply("Of those compared, it does best on {facts}.", zh="在对比的几款中，它的{facts}最有优势。")
SUITS = Reply("What speaks for it: {facts}.", zh="推荐理由：{facts}。")
ALSO = Reply("Also worth noting: {facts}.", zh="其他参数：{facts}。")
IN_BUDGET = Reply("It fits your budget ({budget}).", zh="符合您的预算（{budget}）。")
ONLY_ONE = Reply("It is the only one in stock that fits.", zh="这是唯一符合条件的现货。")
CHEAPER = Reply("Something cheaper", zh="便宜点的")
LIGHTER = Reply("Something lighter", zh="轻一点的")
COMPARISON = Reply("Comparison", zh="商品对比")
PRICE = Reply("Price", zh="价格")
ITS_PRICE = Reply("price", zh="价格")
ONLY_SOME = Reply(
    "That is of the {count} that I could look through: the shop has more.",
    zh="这只是就我能查到的 {count} 件商品而言，店里还有更多。",
)
NOTHING_BETTER_SEEN = Reply(
    "I found nothing {better} than the {name} ({price}) that meets your other requirements.",
    zh="我没有找到比 {name}（{price}）{better}、又符合您其他要求的商品。",
)
NOT_QUITE = Reply("I can't find “{name}” itself.", zh="不过，我没有找到“{name}”本身。")
WHICH_PRODUCT = Reply("Which product do you mean?", zh="您问的是哪件商品？")
NAME_THE_PRODUCT = Reply(
    "Tell me the product's name, and I'll look it up.", zh="告诉我商品名称，我来帮您查。"
)
WE_HAVE = Reply("We have {categories}.", zh="我们有{categories}。")

VARIANT = Reply("{name} ({values})", zh="{name}（{values}）")
DETAIL = Reply("{name}: {value}", zh="{name}：{value}")
LISTED_WITH = Reply("The listing for the {name} gives {details}.", zh="{name} 的资料显示，{details}。")
ALSO_LISTED_WITH = Reply("The listing gives {details}.", zh="资料显示，{details}。")
AMONG_THEM = Reply("Among them you'll find {details}.", zh="其中可选的有，{details}。")
SAYS = Reply("Its listing says: “{quote}”", zh="商品资料里写道：“{quote}”")
_YES, _NO = Reply("yes", zh="有"), Reply("no", zh="无")
YES_OR_NO = {"yes": _YES, "true": _YES, "no": _NO, "false": _NO}
NOT_SAID = Reply(
    "The listing for the {name} doesn't say anything about {words}.", zh="{name} 的资料里没有提到{words}。"
)
ONLY_ITS_NAME = Reply(
    "On that, the listing has only the name: {name}.", zh="这方面资料里只有商品名称：{name}。"
)
NONE_SAYS = Reply(
    "Their listings don't say anything about {words}.", zh="这些商品的资料里都没有提到{words}。"
)
NO_SERVICE = Reply(
    "I can't find that in our listings or help articles.", zh="商品资料和帮助文章里都没有这方面的说明。"
)
TEAM_CAN_TELL = Reply("Our team can find out for you.", zh="人工客服可以帮您确认。")
BUT_AN_ARTICLE = Reply("This, from our help pages, may help.", zh="帮助文章里的这段说明可供参考。")
NOT_THAT = Reply("I can't see anything on that in the listing.", zh="您问的这一点，商品资料里没有写明。")
GLAD_TO_HELP = Reply(
    "Glad to help. Just ask if there is anything else.", zh="很高兴能帮到您，还有问题随时问我。"
)
CHEAPEST_IS = Reply(
    "The cheapest in stock is the {name}, at {price}.", zh="现货里最便宜的是 {name}，售价 {price}。"
)
ONE_PRICE = Reply(
    "Every version of the {name} in stock costs the same: {price}.",
    zh="{name} 有货的各款价格相同，都是 {price}。",
)
CHEAPEST_THAT_FITS = Reply(
    "The {name}, at {price}, is the cheapest in stock that fits.",
    zh="{name} 售价 {price}，是符合条件的现货里最便宜的。",
)
NOTHING_MORE = Reply("That is all that I can see here.", zh="我能查到的只有这些。")
NO_SUCH = Reply(
    "I can't find “{name}”. Here is what comes closest.", zh="我没有找到“{name}”，最接近的是下面的商品。"
)
NOT_IN = Reply("The {name} doesn't come in {value}.", zh="{name} 没有{value}的。")
NO_SUCH_VARIANT = Reply("The {name} doesn't come in that combination.", zh="{name} 没有这种搭配。")
NONE_OF_THEM = Reply("None of them is listed that way.", zh="这几款都没有您说的这种。")
COSTS = Reply("The price of the {name} is {price}.", zh="{name} 售价 {price}。")
AT = Reply("{name}: {price}", zh="{name}：{price}")
AT_SOLD_OUT = Reply("{name}: {price}, sold out", zh="{name}：{price}，已售罄")
EACH = Reply("{each}.", zh="{each}。")
IN_STOCK = Reply("We have the {name} in stock, at {price}.", zh="{name} 有货，售价 {price}。")
UNITS = Reply("We have {count} of the {name} in stock.", zh="{name} 目前库存 {count} 件。")
SOLD_OUT = Reply("The {name} is sold out.", zh="{name} 已售罄。")
VALUE_SOLD_OUT = Reply("{value} (sold out)", zh="{value}（已售罄）")
NO_DATE = Reply("I have no date for when it will be back.", zh="我这里查不到补货时间。")
NEAREST_IN_STOCK = Reply(
    "The nearest in stock is the {name} at {price}.", zh="最接近的现货是 {name}，售价 {price}。"
)
NOTHING_LIKE_IT = Reply("I have nothing like it in stock.", zh="目前没有类似的现货。")
COUNT = Reply(
    "The {name} comes in {total} versions, with {left} in stock.",
    zh="{name} 共有 {total} 种，其中 {left} 种有货。",
)
COUNT_OF = Reply(
    "The {name} has {total} to choose from for {attribute}, with {left} in stock.",
    zh="{name} 的{attribute}共有 {total} 种，其中 {left} 种有货。",
)
ONE_VERSION = Reply("The {name} comes in one version only.", zh="{name} 只有一种规格。")
FOUND = Reply(
    "We list {count}, with {left} in stock, at {prices}.",
    zh="共有 {count} 款，其中 {left} 款有货，价格 {prices}。",
)
FOUND_SOME = Reply(
    "I found {count}, with {left} in stock, at {prices}, and there may be more.",
    zh="我找到 {count} 款，其中 {left} 款有货，价格 {prices}，可能还有更多。",
)
BUY_AT = Reply(
    "I can't place orders in this chat, but you can buy it here: {url}",
    zh="我不能在对话里下单，请在这里购买：{url}",
)
BUY_BY_NAME = Reply(
    "I can't place orders in this chat, but you'll find it in our shop as “{name}”.",
    zh="我不能在对话里下单，请到店内搜索“{name}”购买。",
)
PICTURE = Reply("Here is the {name}.", zh="这是 {name} 的图片。")
NO_PICTURE = Reply("I have no picture of the {name}.", zh="我这里没有 {name} 的图片。")
AGAINST = Reply("{names}, in that order: {details}.", zh="{names} 依次是，{details}。")
ALIKE = Reply("Their listings show no difference between {names}.", zh="从资料上看，{names} 没有区别。")
WINS = Reply("The {name} is {better}.", zh="{name} {better}。")
WHERE = Reply("Where can I buy it?", zh="在哪里买？")
VIEW = Reply("View in the shop", zh="前往商品页")
STOCK = Reply("Stock", zh="库存")
AVAILABLE = Reply("In stock", zh="有货")
UNAVAILABLE = Reply("Sold out", zh="已售罄")
LOOKED_AT = Reply("Looked at: {names}", zh="看过的商品：{names}")

_AROUND = Reply("around {amount}", zh="{amount} 左右")
_AT_MOST = Reply("up to {amount}", zh="不超过 {amount}")
_AT_LEAST = Reply("from {amount}", zh="{amount} 以上")
BETWEEN = Reply("{low} to {high}", zh="{low} 至 {high}")


def budget_in_words(budget: Budget, currency: str) -> Text:
    """With the currency that it was read in, so that a misreading shows."""
    least, most = budget["least"], budget["most"]
    if budget["target"]:
        return _AROUND(amount=money(budget["target"], currency))
    if least and most:
        return BETWEEN(low=money(least, currency), high=money(most, currency))
    if most is not None:
        return _AT_MOST(amount=money(most, currency))
    assert least is not None
    return _AT_LEAST(amount=money(least, currency))


def quoted(words: Sequence[Text | str]) -> Text:
    each = [QUOTED(words=word) for word in words]
    return listing({text["en"]: text for text in each}.values(), "or")


def in_a_row(parts: Sequence[Text]) -> Text:
    return in_each(lambda code: ("；" if code == "zh" else "; ").join(localise(parts, code)))


def with_commas(parts: Sequence[Text]) -> Text:
    return in_each(lambda code: ("，" if code == "zh" else ", ").join(localise(parts, code)))
