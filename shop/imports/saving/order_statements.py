"""From the staging tables to the shop's. A staged row has an `order_id` if its order was already stored."""

ADD_ORDERS = """
    INSERT INTO shop_order (
        key, number, email, name, status, placed_on, delivered_on, currency, shipping, address, tracking,
        imported_at, demo, cancelled_here, items_changed_here, address_changed_here
    )
    SELECT key, number, email, name, status, placed_on, delivered_on, currency, shipping, address, tracking,
        %(now)s, false, false, false, false
    FROM staged_order WHERE order_id IS NULL ORDER BY position
"""

ADD_LINES_OF_NEW_ORDERS = """
    INSERT INTO shop_line (
        order_id, line_id, sku, name, quantity, unit_price, discount, tax, refunded, exchanged
    )
    SELECT o.id, s.line_id, s.sku, s.name, s.quantity, s.unit_price, s.discount, s.tax,
        CASE WHEN so.fully_refunded THEN s.quantity ELSE 0 END, 0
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
        shipping = CASE WHEN o.cancelled_here THEN o.shipping ELSE s.shipping END,
        currency = CASE WHEN o.cancelled_here OR o.items_changed_here OR s.returned
            THEN o.currency ELSE s.currency END,
        demo = o.demo AND o.email = s.email,
        imported_at = %(now)s
    FROM (
        -- An order with returns was delivered. Were it pending again, it could be cancelled as well.
        SELECT *, returned AND status IN ('pending', 'shipped') AS behind
        FROM staged_order, LATERAL (
            SELECT EXISTS (
                SELECT FROM shop_line l
                WHERE l.order_id = staged_order.order_id AND l.refunded + l.exchanged > 0
            ) AS returned
        ) AS returns
    ) AS s
    WHERE o.id = s.order_id
"""

UPDATE_LINES = (
    # The lines of an order that was cancelled or changed here are ours alone.
    """
    DELETE FROM staged_line s USING shop_order o
    WHERE o.id = s.order_id AND (o.cancelled_here OR o.items_changed_here)
    """,
    """
    DELETE FROM shop_line l USING staged_order so, shop_order o
    WHERE l.order_id = so.order_id AND o.id = so.order_id
        AND NOT (o.cancelled_here OR o.items_changed_here) AND l.refunded + l.exchanged = 0
        AND NOT EXISTS (SELECT FROM staged_line s WHERE s.order_id = l.order_id AND s.line_id = l.line_id)
    """,
    """
    UPDATE shop_line l SET
        sku = s.sku, name = s.name, unit_price = s.unit_price, discount = s.discount, tax = s.tax,
        quantity = greatest(s.quantity, l.refunded + l.exchanged)
    FROM staged_line s
    WHERE l.order_id = s.order_id AND l.line_id = s.line_id
        AND (l.sku, l.name, l.quantity, l.unit_price, l.discount, l.tax)
            <> (s.sku, s.name, s.quantity, s.unit_price, s.discount, s.tax)
    """,
    """
    INSERT INTO shop_line (
        order_id, line_id, sku, name, quantity, unit_price, discount, tax, refunded, exchanged
    )
    SELECT order_id, line_id, sku, name, quantity, unit_price, discount, tax, 0, 0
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
