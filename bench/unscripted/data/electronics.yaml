# A model-written shop that sells in two languages. See clothes.yaml for the form.
currency: USD
products:
  - [Aero 14 Laptop 轻薄笔记本, Laptops, {screen: 14 inch, weight: 1.2 kg, battery life: 17 hours, backlit keyboard: "yes"}, {
      AE-16: [899, 30, {memory: 16GB}], AE-32: [1099, 30, {memory: 32GB}]}]
  - [Forge 16 Laptop 游戏本, Laptops, {screen: 16 inch, weight: 2.4 kg, battery life: 6 hours, backlit keyboard: "yes", memory: 32GB}, {FG: [1499, 30, {}]}]
  - [Hush Headphones 降噪耳机, Audio, {battery life: 38 hours, noise cancelling: "yes", weight: 250 g}, {
      HH-B: [149, 30, {color: black}], HH-S: [149, 30, {color: silver}], HH-P: [159, 0, {color: pink}]}]
  - [Pebble Earbuds 蓝牙耳塞, Audio, {battery life: 9 hours, noise cancelling: "no", water resistance: IPX5}, {
      PE-W: [59, 30, {color: white}], PE-B: [59, 30, {color: black}]}]
  - [Boom Speaker 蓝牙音箱, Audio, {battery life: 22 hours, water resistance: IP67}, {BS-B: [79, 30, {color: blue}], BS-R: [79, 30, {color: red}]}]
  - [Slate Tablet 平板电脑, Tablets, {screen: 11 inch, weight: 480 g}, {
      ST-128: [329, 30, {storage: 128GB}], ST-256: [399, 30, {storage: 256GB}], ST-512: [499, 0, {storage: 512GB}]}]
  - [Vista 27 Monitor 显示器, Monitors, {screen: 27 inch, refresh rate: 144 Hz, resolution: 2560x1440}, {VM-27: [269, 30, {}]}]
  - [Vista 32 Monitor 显示器, Monitors, {screen: 32 inch, refresh rate: 60 Hz, resolution: 3840x2160}, {VM-32: [419, 0, {}]}]
  - [Clack Keyboard 机械键盘, Accessories, {connection: Bluetooth}, {CK-R: [85, 30, {switches: red}], CK-B: [85, 30, {switches: brown}]}]
  - [Glide Mouse 无线鼠标, Accessories, {connection: Bluetooth}, {GM-B: [29, 30, {color: black}], GM-W: [29, 30, {color: white}]}]
  - [Brick Power Bank 充电宝, Power, {capacity: 20000 mAh, weight: 360 g}, {PB: [45, 30, {}]}]
  - [Spark Charger 充电器, Power, {power: 65 W}, {SC: [35, 30, {}]}]
  - [Braided Cable 数据线, Power, {}, {BC-1: [9, 90, {length: 1 m}], BC-2: [13, 90, {length: 2 m}]}]
  - [Orbit Smartwatch 智能手表, Wearables, {battery life: 12 days, water resistance: 50 m}, {OW-40: [199, 30, {size: 40mm}], OW-44: [219, 30, {size: 44mm}]}]
articles:
  Warranty: Every device has a warranty of 24 months. Batteries are covered for 12 months. Drops and water damage are not covered.
  Shipping: Orders leave our warehouse within 2 business days. Ground shipping is free. Express shipping costs $18 and arrives in 2 days.
  International shipping: We ship to Mexico, Singapore and New Zealand. It costs $32 and takes 8 to 14 days.
  Returns: Return a device within 30 days of delivery, with its box. Refunds reach your original payment method in 5 business days.
  Trade in your old device: We take old laptops and tablets in part payment, for up to $250 in store credit. The device must switch on. Valuation takes 3 days.
  Data transfer: Our technicians copy your files from your old computer to a new laptop for $49.
  保修: 所有设备保修 24 个月，电池保修 12 个月。摔坏和进水不在保修范围内。
  配送: 订单在 2 个工作日内出库。普通配送免费，加急配送 18 美元，2 天送达。
  国际配送: 我们可以寄往墨西哥、新加坡和新西兰，运费 32 美元，需要 8 至 14 天。
  退货: 签收后 30 天内可带原包装退货。退款在 5 个工作日内原路退回。
  以旧换新: 旧笔记本和平板可以折价，最高抵 250 美元。设备必须能开机，估价需要 3 天。
  数据迁移: 技术人员可以把旧电脑里的文件转到新笔记本上，收费 49 美元。
