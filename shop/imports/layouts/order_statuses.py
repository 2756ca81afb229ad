"""What the statuses of other programs mean here."""

WORDS = {
    "pending": (
        "pending processing unfulfilled unshipped notshipped paid new open confirmed packed readytoship"
        " awaitingshipment awaitingfulfillment awaitingdispatch backordered preorder pendingavailability"
        " inbearbeitung offen bezahlt encours procesando inlavorazione 待发货 未发货 待处理 处理中 正在处理"
        " 已付款 已支付 等待卖家发货 买家已付款等待卖家发货"
    ),
    "shipped": (
        "shipped shipping sent dispatched despatched intransit outfordelivery fulfilled partiallyshipped"
        " partiallyfulfilled versandt versendet expédiée expédié enviado spedito 已发货 部分发货 运输中"
        " posted 配送中 待收货 卖家已发货等待买家确认"
    ),
    "delivered": (
        "delivered completed complete pickedup collected abgeschlossen fertiggestellt zugestellt geliefert"
        " terminée livrée livré completado entregado completato consegnato 已送达 已签收 已收货 已完成 已交付"
        " 交易成功"
    ),
    "cancelled": (
        "cancelled canceled failed paymentfailed declined rejected void voided expired trash draft"
        " checkoutdraft fraud chargeback storniert fehlgeschlagen annulée annulé échouée cancelado fallido"
        " annullato fallito 已取消 取消 已关闭 交易关闭 失败 支付失败"
    ),
    # The rest say something about money as well.
    "on-hold": (
        "onhold hold unpaid pendingpayment paymentpending awaitingpayment paymentreview wartend"
        " inwartestellung zahlungausstehend enattente enespera pendientedepago insospeso 待付款 待支付 未付款"
        " 未支付 保留 等待买家付款"
    ),
    "refunded": (
        "refunded fullyrefunded refundpending refundrequested disputed rückerstattet erstattet remboursée"
        " remboursé reembolsado rimborsato 已退款 退款成功 退款中"
    ),
    "returned": "returned returnrequested returninprogress retourniert retournée devuelto reso 已退货 退货中",
    "partly refunded": "partlyrefunded partiallyrefunded partialrefund partiallyreturned 部分退款",
}
# WooCommerce's database writes "wc-completed".
STATUSES = {
    prefix + word: status
    for status, words in WORDS.items()
    for word in words.split()
    for prefix in ("", "wc")
}
PAID_BACK = ("refunded", "returned")
