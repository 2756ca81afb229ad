from django.urls import path

from shop.demo.views import demo_orders

urlpatterns = [path("demo/orders", demo_orders, name="demo-orders")]
