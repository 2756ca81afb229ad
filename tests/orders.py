"""Orders for tests of a running product, imported all at once since each command takes a second."""

import json
from datetime import date


class Orders:
    """Each is delivered, has one item that costs 129.00, and an email of its own."""

    def __init__(self, stack, count=20, first=880001):
        self.stack, self.numbers = stack, [str(number) for number in range(first, first + count)]
        today = date.today()
        rows = [
            f"{n},{n}@example.com,Demo Customer,delivered,{today},{today},HP,Headphones,1,129.00,USD"
            for n in self.numbers
        ]
        header = "order_id,email,name,status,placed_on,delivered_on,sku,item,quantity,unit_price,currency"
        (stack.folder / "orders.csv").write_text("\n".join([header, *rows]))
        stack.run("import_data", "orders", "orders.csv")

    def take(self):
        """An unused one's number and email."""
        number = self.numbers.pop()
        return number, f"{number}@example.com"

    def refunds(self, number):
        issued = map(json.loads, self.stack.run("export_data", "refunds").stdout.splitlines())
        return [refund["amount"] for refund in issued if refund["order_id"] == number]
