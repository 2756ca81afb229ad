# A model-written shop. A product: name, category, shared attributes, then SKU: [price, stock, own attributes].
currency: GBP
products:
  - [Harbour Rain Jacket, Jackets, {material: recycled nylon, waterproof: "yes", hood: detachable, weight: 420 g}, {
      RJ-NS: [89, 40, {colour: navy, size: S}], RJ-NM: [89, 40, {colour: navy, size: M}], RJ-NL: [89, 40, {colour: navy, size: L}],
      RJ-YM: [94, 40, {colour: yellow, size: M}], RJ-YL: [94, 0, {colour: yellow, size: L}]}]
  - [Summit Down Parka, Jackets, {material: duck down, waterproof: "no", hood: fixed, weight: 910 g}, {
      DP-BM: [179, 40, {colour: black, size: M}], DP-BL: [179, 40, {colour: black, size: L}], DP-OM: [179, 40, {colour: olive, size: M}]}]
  - [Merino Crew Jumper, Knitwear, {material: merino wool, care: hand wash}, {
      MJ-GS: [64, 40, {colour: grey, size: S}], MJ-GM: [64, 40, {colour: grey, size: M}], MJ-GL: [64, 40, {colour: grey, size: L}],
      MJ-RM: [64, 40, {colour: rust, size: M}], MJ-RL: [64, 40, {colour: rust, size: L}]}]
  - [Cashmere Cardigan, Knitwear, {material: cashmere, care: dry clean}, {CC-M: [140, 0, {size: M}], CC-L: [140, 0, {size: L}]}]
  - [Oxford Shirt, Shirts, {material: organic cotton, care: machine wash at 40}, {
      OS-WM: [42, 40, {colour: white, size: M}], OS-WL: [42, 40, {colour: white, size: L}],
      OS-BM: [42, 40, {colour: blue, size: M}], OS-BL: [42, 40, {colour: blue, size: L}]}]
  - [Straight Jeans, Trousers, {material: denim}, {
      SJ-30: [58, 40, {waist: "30"}], SJ-32: [58, 40, {waist: "32"}], SJ-34: [58, 40, {waist: "34"}]}]
  - [Linen Wrap Dress, Dresses, {material: linen, length: midi}, {
      WD-G10: [76, 40, {colour: green, size: "10"}], WD-G12: [76, 40, {colour: green, size: "12"}], WD-K12: [76, 40, {colour: black, size: "12"}]}]
  - [Chelsea Boots, Shoes, {material: suede, sole: rubber}, {
      CB-6: [118, 40, {size: "6"}], CB-7: [118, 40, {size: "7"}], CB-8: [118, 40, {size: "8"}], CB-9: [118, 0, {size: "9"}]}]
  - [Canvas Trainers, Shoes, {material: canvas, sole: rubber}, {CT-7: [39, 40, {size: "7"}], CT-8: [39, 40, {size: "8"}]}]
  - [Tartan Scarf, Accessories, {material: lambswool, length: 180 cm}, {TS-R: [27, 40, {colour: red}], TS-G: [27, 40, {colour: green}]}]
  - [Hiking Socks, Accessories, {material: wool blend}, {HS: [11, 90, {}]}]
  - [Waxed Tote Bag, Accessories, {material: waxed cotton, capacity: 18 litres}, {TB: [33, 40, {}]}]
articles:
  Delivery in the UK: Standard delivery takes 3 to 5 working days and costs £3.95. It is free on orders over £70. Next-day delivery costs £7.50 if you order before 1 pm.
  Delivery abroad: We deliver to Ireland, France, Germany and Australia. Delivery to Europe costs £12 and takes 6 to 9 days. Delivery to Australia costs £24 and takes up to 16 days. Import duties are paid by the recipient.
  Returns and refunds: You can return unworn clothes within 30 days of delivery. Return postage is free. Refunds go back to the card that you paid with, within 7 working days.
  Alterations: We shorten trousers and sleeves in our own workshop for £9 a garment. It adds 4 days to your order. Altered clothes cannot be returned.
  Gift wrapping: We wrap gifts in recycled paper with a handwritten card for £2.50. The parcel then holds no prices.
  Student discount: Students get 15% off full-price clothes with a valid university email address. It cannot be combined with other codes.
  Ways to pay: We take Visa, Mastercard, PayPal and Apple Pay. We do not take cheques or cash on delivery.
