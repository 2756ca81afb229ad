"""From the staging tables to the shop's. A staged row has an `order_id` if its order was already stored."""

ADD_ORDERS = """
    INSERT INTO shop_order (
        key, number, email, name, status, placed_on, delivered_on, currency, shipping, address, tracking,
        gift_card, imported_at, demo, cancelled_here, items_changed_here, address_changed_here
    )
    SELECT key, number, email, name, status, placed_on, delivered_on, currency, shipping, address, tracking,
        gift_card, %(now)s, false, false, false, false
    FROM staged_order WHERE order_id IS NULL ORDER BY position
"""

ADD_LINES_OF_NEW_ORDERS = """
    INSERT INTO shop_line (
        order_id, line_id, sku, name, quantity, unit_price, discount, tax, refunded, exchanged, unsent
    )
    SELECT o.id, s.line_id, s.sku, s.name, s.quantity, s.unit_price, s.discount, s.tax,
        CASE WHEN so.fully_refunded THEN s.quantity ELSE s.refunded END, 0, s.unsent
    FROM staged_line s JOIN staged_order so USING (key) JOIN shop_order o USING (key)
    WHERE s.order_id IS NULL ORDER BY s.position
"""

# Every effect locks its order first. So the statements after this one see all that was done here, even
# while the file was being read, and nothing more can be done until we commit.
LOCK_CHANGED_ORDERS = """
    SELECT count(*) FROM (
        SELECT FROM shop_order WHERE id IN (SELECT order_id FROM staged_order) ORDER BY id FOR NO KEY UPDATE
    ) AS locked
"""

RETURNED_SINCE_STAGED = """
    SELECT so.key FROM staged_order so JOIN shop_line l USING (order_id)
    GROUP BY so.key, so.gone HAVING sum(l.refunded + l.exchanged) <> so.gone
"""

SENT_THOUGH_CANCELLED = """
    SELECT o.number, count(*) OVER () FROM shop_order o JOIN staged_order s ON s.order_id = o.id
    WHERE o.cancelled_here AND s.status IN ('shipped', 'delivered') ORDER BY o.id DESC LIMIT 10
"""

UPDATE_ORDERS = """
    UPDATE shop_order o SET
        number = s.number, email = s.email, name = s.name, placed_on = s.placed_on, tracking = s.tracking,
        status = CASE WHEN o.cancelled_here OR s.behind THEN o.status ELSE s.status END,
        delivered_on = CASE WHEN s.behind THEN o.delivered_on ELSE s.delivered_on END,
        address = CASE WHEN o.address_changed_here THEN o.address ELSE s.address END,
        shipping = CASE WHEN o.cancelled_here OR o.items_changed_here AND o.currency <> s.currency
            THEN o.shipping ELSE s.shipping END,
        currency = CASE WHEN o.cancelled_here OR o.items_changed_here THEN o.currency ELSE s.currency END,
        gift_card = s.gift_card,
        demo = o.demo AND o.email = s.email,
        imported_at = %(now)s
    FROM (
        -- An order with returns never goes back a step: pending again, it could be cancelled as well.
        SELECT so.*, so.gone > 0 AND (so.status, was.status) IN (
            ('pending', 'shipped'), ('pending', 'delivered'), ('pending', 'cancelled'),
            ('shipped', 'delivered')
        ) AS behind
        FROM staged_order so JOIN shop_order was ON was.id = so.order_id
    ) AS s
    WHERE o.id = s.order_id
"""

UPDATE_LINES = (
    # The lines of an order that was cancelled or changed here are ours. A file only says what became of them.
    """
    UPDATE shop_line l SET unsent = coalesce(s.unsent, false),
        refunded = least(greatest(l.refunded, s.refunded), l.quantity - l.exchanged)
    FROM staged_order so JOIN shop_order o ON o.id = so.order_id JOIN shop_line own ON own.order_id = o.id
        LEFT JOIN staged_line s ON s.order_id = o.id AND s.line_id = own.line_id
    WHERE l.id = own.id AND o.items_changed_here AND NOT o.cancelled_here
    """,
    """
    DELETE FROM staged_line s USING shop_order o
    WHERE o.id = s.order_id AND (o.cancelled_here OR o.items_changed_here)
    """,
    """
    DELETE FROM shop_line l USING staged_order so, shop_order o
    WHERE l.order_id = so.order_id AND o.id = so.order_id AND NOT (o.cancelled_here OR o.items_changed_here)
        AND NOT EXISTS (SELECT FROM staged_line s WHERE s.order_id = l.order_id AND s.line_id = l.line_id)
    """,
    """
    UPDATE shop_line l SET
        sku = s.sku, name = s.name, quantity = s.quantity, unit_price = s.unit_price, discount = s.discount,
        tax = s.tax, refunded = s.refunded, exchanged = s.exchanged, unsent = s.unsent
    FROM staged_line s
    WHERE l.order_id = s.order_id AND l.line_id = s.line_id
        AND (l.sku, l.name, l.quantity, l.unit_price, l.discount, l.tax, l.refunded, l.exchanged, l.unsent)
        <> (s.sku, s.name, s.quantity, s.unit_price, s.discount, s.tax, s.refunded, s.exchanged, s.unsent)
    """,
    """
    INSERT INTO shop_line (
        order_id, line_id, sku, name, quantity, unit_price, discount, tax, refunded, exchanged, unsent
    )
    SELECT order_id, line_id, sku, name, quantity, unit_price, discount, tax, refunded, exchanged, unsent
    FROM staged_line s
    WHERE order_id IS NOT NULL
        AND NOT EXISTS (SELECT FROM shop_line l WHERE l.order_id = s.order_id AND l.line_id = s.line_id)
    ORDER BY position
    """,
    """
    UPDATE shop_line l SET refunded = l.quantity - l.exchanged
    FROM staged_order s WHERE l.order_id = s.order_id AND s.fully_refunded
    """,
)
