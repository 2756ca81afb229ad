from agent.wording import Reply

MEASURES = {
    "revenue": Reply("Revenue", zh="销售额"),
    "orders": Reply("Orders", zh="订单数"),
    "units": Reply("Units sold", zh="销量"),
    "average_order": Reply("Average order", zh="客单价"),
    "refunded": Reply("Refunded", zh="退款额"),
    "refund_rate": Reply("Refund rate", zh="退款率"),
}
GROUPS = {
    "product": Reply("product", zh="商品"),
    "category": Reply("category", zh="品类"),
    "day": Reply("day", zh="日"),
    "week": Reply("week", zh="周"),
    "month": Reply("month", zh="月"),
}
BY = Reply("{measure} by {group}", zh="按{group}统计的{measure}")
DAYS = Reply("{first} to {last}", zh="{first}至{last}")
TITLE = Reply("{what}, {period}", zh="{what}（{period}）")
TOOK = Reply(
    "I took {period}, and compared it with {earlier}.", zh="统计区间为{period}，对比区间为{earlier}。"
)
ONLY = Reply("It counts only {what}.", zh="仅统计：{what}。")
APART = Reply("Each currency is counted by itself.", zh="各币种分别统计，不作合计。")
METHOD = Reply(
    "Revenue is after discounts, without tax, shipping and cancelled orders. "
    "A refund counts against the day of its order.",
    zh="销售额已扣除折扣，不含税费、运费和已取消的订单。退款计入原订单的下单日期。",
)
CHANGED = Reply(
    "{measure}: {now}, against {before} ({change}).",
    zh="{measure}为 {now}，对比区间为 {before}（{change}）。",
)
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
NOT_KEPT = Reply(
    "I have no figures for “{what}”. "
    "I can give revenue, orders, units and refunds, by product, category or time.",
    zh="我没有“{what}”方面的数据。我可以按商品、品类或时间统计销售额、订单数、销量和退款。",
)
HELP = Reply(
    "Ask me about sales: “Analyse Q2 sales”, “top five products last month”, "
    "“refund rate by category this year”.",
    zh="可以问我销售方面的问题，比如“分析一下第二季度的销售数据”“上个月销量前五的商品”“今年各品类的退款率”。",
)
