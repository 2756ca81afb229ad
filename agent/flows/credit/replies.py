from agent.wording import Reply

WHO_ARE_YOU = Reply(
    "To apply, you have to show who you are. Sign in on our site, or give me one of your orders "
    "and I'll send a code to its email.",
    zh="申请分期需要先核实身份。您可以在我们的网站登录，或者提供一个订单，我会向它的邮箱发送验证码。",
)
OUT_OF_RANGE = Reply("The amount can be from {least} to {most}.", zh="金额应在 {least} 到 {most} 之间。")
NEEDS_INCOME = Reply("An application needs an income above zero.", zh="月收入需要大于 0。")
RATE = Reply("{amount} {period}", zh="{period} {amount}")
CONVERTED = Reply("I've counted {given} as {monthly} a month.", zh="{given}，我按每月 {monthly} 计算。")
SUMMARY = Reply("Your application", zh="您的分期申请")
SHALL_I = Reply(
    "You are applying to pay {amount} in {months} monthly instalments of about {each}. Shall I send it in?",
    zh="您申请将 {amount} 分 {months} 期支付，每期约 {each}。确认提交申请吗？",
)

NOT_LOW_RISK = Reply(
    "The score is {score}. Low risk begins at {low}.", zh="评分为 {score}，低风险需要 {low} 分。"
)
ABOVE_LIMIT = Reply(
    "It takes this customer's unreviewed credit of the last year above {limit}.",
    zh="加上这笔，该顾客近一年未经审批的额度将超过 {limit}。",
)
SCORE = Reply("Score", zh="评分")
POINTS = Reply("{points:+d} points", zh="{points:+d} 分")

SEND_DOCUMENT = Reply(
    "Please attach {document}, as a photo or a PDF. There is no hurry: your application is saved.",
    zh="请上传{document}（照片或 PDF）。不用着急，您的申请已保存。",
)
ALSO_NEEDED = Reply(
    "I'll also need {documents}. You can attach them all at once, in this order.",
    zh="之后还需要{documents}，也可以按这个顺序一次上传。",
)
TAKEN_AS = Reply("I've taken {files}.", zh="已收到：{files}。")
FILE_AS = Reply("“{file}” as {document}", zh="“{file}”作为{document}")
SENT_BACK = Reply(
    "Our team could not use what you sent as {document}.", zh="客服人员无法使用您提交的{document}。"
)

APPROVED = Reply(
    "Your application is approved: {amount} in {months} monthly instalments of about {each} "
    "(reference {id}). Our team will be in touch to set up the payments.",
    zh="您的申请已通过：{amount} 分 {months} 期，每期约 {each}（编号 {id}）。客服人员会联系您办理还款事宜。",
)
LOWERED = Reply("That is less than the {asked} that you applied for.", zh="这低于您申请的 {asked}。")
REFUSED = Reply("I'm sorry: we cannot offer you instalments this time.", zh="很抱歉，这次无法为您办理分期。")
BECAUSE = Reply("The main reasons: {reasons}.", zh="主要原因：{reasons}。")
