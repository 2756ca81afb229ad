"""What a customer's browser and other programs talk to: the page, the API and the websocket."""
