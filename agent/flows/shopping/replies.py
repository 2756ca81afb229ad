from agent.flows.shopping.bounds import Budget
from agent.wording import Reply, Text, listing, money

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

_AROUND = Reply("around {amount}", zh="{amount} 左右")
_AT_MOST = Reply("up to {amount}", zh="不超过 {amount}")
_AT_LEAST = Reply("from {amount}", zh="{amount} 以上")
_BETWEEN = Reply("{low} to {high}", zh="{low} 至 {high}")


def budget_in_words(budget: Budget, currency: str) -> Text:
    """With the currency that it was read in, so that a misreading shows."""
    least, most = budget["least"], budget["most"]
    if budget["target"]:
        return _AROUND(amount=money(budget["target"], currency))
    if least and most:
        return _BETWEEN(low=money(least, currency), high=money(most, currency))
    if most is not None:
        return _AT_MOST(amount=money(most, currency))
    assert least is not None
    return _AT_LEAST(amount=money(least, currency))


def quoted(words: list[str]) -> Text:
    return listing([QUOTED(words=word) for word in dict.fromkeys(words)], "or")


def in_a_row(parts: list[Text]) -> Text:
    return Text(en="; ".join(part["en"] for part in parts), zh="；".join(part["zh"] for part in parts))
