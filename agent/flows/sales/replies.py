from agent.wording import Reply

MEASURES = {
    "revenue": Reply("Revenue", zh="销售额"),
    "orders": Reply("Orders", zh="订单数"),
    "units": Reply("Units sold", zh="销量"),
    "average_order": Reply("Average order", zh="客单价"),
    "tax": Reply("Tax", zh="税额"),
    "refunded": Reply("Refunded", zh="退款额"),
    "refund_rate": Reply("Refund rate", zh="退款率"),
}
GROUPS = {
    "product": Reply("product", zh="商品"),
    "category": Reply("category", zh="品类"),
    "day": Reply("day", zh="日"),
    "week": Reply("week", zh="周"),
    "month": Reply("month", zh="月"),
    "quarter": Reply("quarter", zh="季度"),
    "year": Reply("year", zh="年"),
    "name": Reply("name", zh="名称"),
}
BY = Reply("{measure} by {group}", zh="按{group}统计的{measure}")
DAYS = Reply("{first} to {last}", zh="{first}至{last}")
TITLE = Reply("{what}, {period}", zh="{what}（{period}）")
TOOK = Reply(
    "I took {period}, and compared it with {earlier}.", zh="统计区间为{period}，对比区间为{earlier}。"
)
ONLY = Reply("It counts only {what}.", zh="仅统计：{what}。")
TOOK_ALONE = Reply("I took {period}.", zh="统计区间为{period}。")
WITHOUT = Reply("It leaves out {what}.", zh="不含：{what}。")
CATEGORY = Reply("the category {name}", zh="品类“{name}”")
MATCHING = Reply(
    "the {count} products with “{words}” in their names (such as {names})",
    zh="名称含“{words}”的 {count} 种商品（如{names}）",
)
CANCELLED = {
    "without": Reply("Cancelled orders are left out.", zh="不含已取消的订单。"),
    "with": Reply("Cancelled orders are included.", zh="包含已取消的订单。"),
    "only": Reply("It counts only cancelled orders.", zh="仅统计已取消的订单。"),
}
ANY_ITEM = Reply("An order counts if any of its items does.", zh="订单中只要有一件商品符合条件，即计入。")
WITH_TAX = Reply("Revenue includes tax.", zh="销售额含税。")
WITHOUT_TAX = Reply("Revenue is without tax.", zh="销售额不含税。")
NO_TAX = Reply("These orders record no tax.", zh="这些订单没有记录税额。")
PAID_BACK = Reply(
    "Refunds are what was paid back, at any time, for the orders placed in that period.",
    zh="退款按实际退回的金额计算，计入原订单的下单日期。",
)
PARTLY = Reply("The first or last {group} is not a whole one.", zh="首尾的{group}可能不完整。")
APART = Reply("Each currency is counted by itself.", zh="各币种分别统计，不作合计。")
METHOD = Reply(
    "Revenue is after discounts and without shipping, by the day of the order. "
    "The refund rate is what was paid back, out of revenue and tax.",
    zh="销售额已扣除折扣，不含运费，按下单日期统计。退款率为实际退款额占含税销售额的比例。",
)
CHANGED = Reply(
    "{measure}: {now}, against {before} ({change}).",
    zh="{measure}为 {now}，对比区间为 {before}（{change}）。",
)
ALONE = Reply("{measure}: {now}.", zh="{measure}为 {now}。")
NOTHING_BEFORE = Reply(
    "{measure}: {now}, with nothing to compare it with.", zh="{measure}为 {now}，对比区间没有数据。"
)
ROSE = Reply("{measure} rose most for {names}.", zh="{measure}增长最多的是{names}。")
FELL = Reply("{measure} fell most for {names}.", zh="{measure}下降最多的是{names}。")
HIGHEST = Reply("Highest: {names}.", zh="最高：{names}。")
LOWEST = Reply("Lowest: {names}.", zh="最低：{names}。")
NAMED = Reply("{name} ({value})", zh="{name}（{value}）")
POINTS = Reply("{change} points", zh="{change} 个百分点")
DRIVERS = Reply("{measure}: the largest changes", zh="{measure}变化最大的项目")
UNCATEGORISED = Reply("No category", zh="未分类")
NOW = Reply("This period", zh="本期")
BEFORE = Reply("Compared with", zh="对比期")
CHANGE = Reply("Change", zh="变化")
CURRENCY = Reply("Currency", zh="币种")
NO_SALES = Reply("There were no sales from {period}.", zh="{period}没有销售记录。")
SPAN = Reply("The orders that I have run from {period}.", zh="现有订单的日期范围是{period}。")
NO_ORDERS = Reply(
    "There are no orders here yet. Import some under Imports.", zh="还没有订单，请先在“导入”页面导入。"
)
NO_SUCH_PERIOD = Reply(
    "I couldn't read that period. Try “Q2 2026”, “last month” or “2026-04-01 to 2026-04-15”.",
    zh="没能识别这个时间段。可以试试“2026年第二季度”“上个月”或“2026-04-01 至 2026-04-15”。",
)
QUOTED = Reply("“{words}”", zh="“{words}”")
LEFT_OVER = Reply(
    "I can't account for {what} in that question, so I give no figure. "
    "I can give revenue, orders, units, tax and refunds, for a product, a category or a period, "
    "and group them in one way at a time.",
    zh="我无法处理问题中的{what}，所以不给出数字。"
    "我可以统计某个商品、品类或时间段的销售额、订单数、销量、税额和退款，每次按一种方式分组。",
)
TOO_LONG = Reply("Please ask in {most} characters or fewer.", zh="请把问题控制在 {most} 个字符以内。")
HELP = Reply(
    "Ask me about sales: “Analyse Q2 sales”, “top five products last month”, "
    "“refund rate by category this year”.",
    zh="可以问我销售方面的问题，比如“分析一下第二季度的销售数据”“上个月销量前五的商品”“今年各品类的退款率”。",
)
