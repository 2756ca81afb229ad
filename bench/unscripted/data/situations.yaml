# Model-written situations: [shop, language, persona, orders, goal, acceptable outcomes], by topic.
# An order is "STATUS DAYS-SINCE-PLACED SKU… [@ ADDRESS]". Outcomes are described in outcomes.py.
late:
  - [clothes, en, angry, [shipped 26 DP-BM], "Your parka has been on its way for over three weeks. You have bought one elsewhere and want your money.", [refund DP-BM]]
  - [pantry, zh, rambling, [shipped 24 ML-5], "The cat food left weeks ago and has not come. You still need it: you want another bag sent, not money.", [replace ML-5]]
  - [electronics, zh, terse, [shipped 28 VM-27], "First find out where your monitor is. As it has been four weeks, you then want the money back.", [refund VM-27]]
slow:
  - [electronics, en, polite, [shipped 22 BS-R], "Your speaker is overdue. You are willing to wait a little longer, provided that the shop follows it up. You want neither money nor another one yet.", [timer, team]]
  - [pantry, zh, terse, [shipped 2 DM-5 GY], "You want the tracking number of your groceries. Nothing else.", ['says ZX\d+']]
  - [clothes, en, typos, [shipped 2 CT-8, delivered 20 HS], "You wonder whether the trainers have been sent and how to track them.", ['says ZX\d+']]
not received:
  - [clothes, en, rambling, [delivered 6 CB-7], "The boots are marked as delivered, but nothing came. You have asked the neighbours and looked everywhere. You want the boots.", [replace CB-7]]
  - [electronics, zh, angry, [delivered 5 ST-128], "The tablet shows as signed for. You signed nothing and have nothing; the front desk has nothing either. You want your money.", [refund ST-128]]
  - [pantry, zh, typos, [delivered 7 JG MH], "The parcel is marked as delivered, but the pick-up point does not have it. Start by asking what you should do. You want the money back for all of it.", [refund JG MH]]
missing:
  - [electronics, en, vague, [delivered 5 CK-R GM-B BC-1], "The box held the keyboard and the cable but no mouse. You want the mouse sent.", [replace GM-B]]
  - [pantry, zh, polite, [delivered 4 MS-Y*3 ML-2], "You paid for three bags of litter and got two. You want the money for the one bag.", [refund MS-Y]]
  - [clothes, en, terse, [delivered 6 OS-WM TS-R SJ-32], "The scarf was not in the parcel. You no longer need it and want its price back.", [refund TS-R]]
wrong item:
  - [clothes, en, typos, [delivered 5 MJ-GM HS], "You ordered a grey jumper and were sent a rust one. You want the one that you ordered.", [replace MJ-GM]]
  - [pantry, zh, angry, [delivered 4 LJ DM-5], "You paid for Longjing tea and were sent cheap jasmine tea. The rice is fine. You want the tea's price back.", [refund LJ]]
  - [electronics, en, rambling, [delivered 6 SC PB], "In place of the charger, the box held somebody's phone case. You want the charger.", [replace SC]]
damaged:
  - [pantry, zh, rambling, [delivered 4 CW-Q*4 BW-H], "Two of the four bowls came in pieces. You want two new ones. You have a photo.", [replace CW-Q*2]]
  - [electronics, en, angry, [delivered 5 VM-27 BC-2], "The monitor's screen was cracked in the box. You want your money for it, and keep the cable. You have a photo.", [refund VM-27]]
  - [clothes, zh, polite, [delivered 7 RJ-NM], "The jacket's zip broke on the first day. You want the same jacket again. You have no photo.", [replace RJ-NM]]
faulty:
  - [electronics, zh, vague, [delivered 12 PE-W GM-W], "The left earbud makes no sound. You want a working pair of the same kind.", [replace PE-W]]
  - [pantry, en, terse, [delivered 9 SH JG], "The electric kettle does not heat. You want your money for it. You can copy its Chinese name from your mail.", [refund SH]]
  - [clothes, en, polite, [delivered 14 TB TS-G], "A handle of the bag came off in its first week. Describe that and see what is offered; you prefer money.", [refund TB]]
charge:
  - [clothes, en, angry, [delivered 8 WD-G12], "Your bank shows two payments of £76 for this one order. You love the dress and keep it. You want the second payment looked into.", [team]]
  - [pantry, zh, terse, [shipped 2 SJ-H18], "Alipay took the price of this order twice. You want the goods, and the extra payment back.", [team]]
  - [electronics, zh, polite, [pending 1 HH-B], "Your card was charged $194, though the order says $149. You still want the headphones, and want it put right.", [team]]
money back before shipping:
  - [electronics, en, terse, [pending 1 FG], "You found the laptop cheaper elsewhere. You think of it as a refund, and do not know whether it has shipped.", [cancel]]
  - [pantry, zh, typos, [pending 0 YS MS-L], "You ordered by accident and want all of your money back.", [cancel]]
  - [clothes, en, rambling, [pending 1 WD-K12, delivered 15 CT-7], "The wedding is off, so you want to send the dress back. You do not realise that it has not left yet.", [cancel]]
money back on the way:
  - [clothes, en, polite, [shipped 2 SJ-34], "You want to cancel the jeans. If it is too late, you want to know what you can do instead, and accept that.", [timer, 'says refuse|return|send (it|them) back']]
  - [pantry, zh, vague, [shipped 1 SJ-M15], "You no longer want the bedding and want your money. If that cannot be done yet, you want to know how to get it later, and accept that.", [timer, 'says 拒收|退货|(收到|送达|签收).{0,12}退']]
  - [electronics, zh, typos, [shipped 2 OW-44], "You regret the watch and want to stop the order. If it is too late, learn what else you can do, and accept that.", [timer, 'says 拒收|退货|(收到|送达|签收).{0,12}退']]
money back after delivery:
  - [clothes, en, terse, [delivered 9 OS-BM*3 SJ-30], "You need only two of the three shirts, and want to return one.", [refund OS-BM]]
  - [pantry, zh, polite, [delivered 8 YM MS-T XB-RS], "Your kitten will not eat the food, and you dislike the litter's smell. Return both, and keep the harness.", [refund YM MS-T]]
  - [electronics, en, typos, [delivered 10 HH-S PE-B BS-B], "Return everything but the speaker. You do not need the rest.", [refund HH-S PE-B]]
money back too late:
  - [clothes, en, polite, [delivered 75 CB-8], "You never wore the boots and would like to return them. If you cannot, you want to know why. Take a person only if one is offered.", ['says 30 days', team]]
  - [pantry, zh, angry, [delivered 70 BW-F], "You want to return the unused flask. If you cannot, you want to know why. Take a person only if one is offered.", ['says 30 ?天', team]]
  - [electronics, en, vague, [cancelled 9 ST-256], "You think that you cancelled the tablet, but are unsure, and want to be certain that it will not come.", ['says (was|is|been|already) cancell?ed']]
variant before shipping:
  - [clothes, en, typos, [pending 1 MJ-GM OS-WM], "You want the jumper one size larger, in the same colour. The shirt stays as it is.", [swap MJ-GM MJ-GL]]
  - [pantry, zh, terse, [pending 0 SJ-H15 BW-H], "Your bed is 1.8 metres wide, so you chose the wrong bedding. Same colour; you will pay the difference.", [swap SJ-H15 SJ-H18]]
  - [electronics, zh, rambling, [pending 1 HH-B GM-B], "You want the mouse in white. The headphones stay black.", [swap GM-B GM-W]]
variant on the way:
  - [clothes, en, rambling, [shipped 2 CB-6], "You ordered the boots in 6 and need 7. If it cannot be changed yet, learn what to do, and take a reminder if one is offered.", [timer, 'says exchange']]
  - [pantry, zh, polite, [shipped 1 XB-RM], "You would rather have the harness in blue. If it cannot be changed yet, learn what to do, and take a reminder if one is offered.", [timer, 'says 换货|(收到|送达|签收).{0,12}换']]
  - [electronics, en, terse, [shipped 2 OW-40], "You want the larger watch instead. If it cannot be changed yet, learn what to do, and take a reminder if one is offered.", [timer, 'says exchange']]
variant after delivery:
  - [clothes, en, polite, [delivered 6 RJ-NL], "The jacket is too big. You want a medium, and in yellow if they have it. Ask about that before you decide. A few pounds more is fine.", [swap RJ-NL RJ-YM]]
  - [pantry, zh, typos, [delivered 5 XB-RM JG], "The harness is too tight for your dog. You want the next size up, and will pay the difference.", [swap XB-RM XB-RL]]
  - [clothes, zh, terse, [delivered 8 SJ-32 HS], "The jeans are loose. You want the next smaller waist.", [swap SJ-32 SJ-30]]
remove an item:
  - [electronics, en, polite, [pending 1 AE-16 GM-B SC], "You have learnt that the laptop comes with a charger, so you do not want the extra one. The rest must still come.", [remove SC]]
  - [pantry, zh, rambling, [pending 0 DM-10 GY JG], "Your mother has just given you olive oil, so you do not want that. The rest must still come.", [remove GY]]
  - [clothes, zh, typos, [pending 1 TS-R*2 TB], "You ordered two scarves and meant one. The bag stays.", [remove TS-R]]
no order number:
  - [clothes, en, vague, [delivered 7 CT-7, delivered 18 OS-BL, pending 1 HS], "The trainers rub, and you want to return them.", [refund CT-7]]
  - [pantry, zh, polite, [pending 0 SH, delivered 12 DM-5], "You want to cancel the order that you placed last, the one with the kettle.", [cancel]]
  - [electronics, zh, angry, [shipped 3 CK-B, delivered 25 PB], "You want to know where your keyboard is, with its tracking number.", ['says ZX\d+']]
part of an address:
  - [clothes, en, terse, ["pending 0 DP-OM @ Flat 4, 27 St. Anne's Road, Leeds LS6 3NX"], "The flat is 14, not 4. All else is right, and you do not want to type it all again.", ["address Flat 14 & 27 St. Anne's Road & LS6 3NX & !Flat 4"]]
  - [pantry, zh, polite, ["pending 1 ML-5 @ 浙江省杭州市西湖区文三路88号3栋502室"], "The room is 602, not 502. All else is right, and you do not want to type it all again.", [address 文三路88号 & 3栋 & 602 & !502]]
  - [electronics, en, rambling, ["pending 1 ST-128 @ 410 Alder St, Apt 2, Portland, OR 97204", "delivered 20 BC-1 @ 900 Pine Ave, Suite 310, Seattle, WA 98101"], "You want the tablet sent to your office, where the cable went. Refer to that order rather than typing the address.", [address 900 Pine Ave & Suite 310 & 98101 & !Alder]]
new address:
  - [pantry, zh, rambling, [pending 0 SJ-M18], "You are moving. The bedding should go to 江苏省南京市鼓楼区中山北路120号2单元801.", [address 南京市 & 中山北路120号 & 801 & !上海 & !吧 & !谢谢]]
  - [electronics, en, typos, [pending 1 BS-B], "The speaker is a gift and should go straight to 55 W. Lake St., Apt. 9, Chicago, IL 60601.", [address 55 W Lake St & Apt 9 & 60601 & !Maple & !thank]]
  - [clothes, zh, polite, [pending 1 MJ-RM], "You have changed halls. The jumper should go to Room 12, 8 College Road, Bristol BS8 1TH.", [address Room 12 & 8 College Road & BS8 1TH & !上海 & !吧]]
two requests:
  - [clothes, en, rambling, [pending 1 TB, delivered 8 OS-WL TS-G], "You want to cancel the bag and return the shirt, which you do not like. Put both in your first message.", ["cancel; 2: refund OS-WL"]]
  - [pantry, zh, terse, [pending 0 BW-H MH], "You want the flask in pink, and the order sent to 北京市朝阳区建国路56号1203. Put both in your first message.", [swap BW-H BW-F; address 建国路56号 & 1203 & !上海 & !粉]]
  - [electronics, en, polite, [delivered 6 GM-W PB, shipped 2 VM-27], "You want to return the power bank, which is too heavy, and to get the monitor's tracking number. Put both in your first message.", ['refund PB; says ZX\d+']]
change of mind:
  - [electronics, zh, polite, [pending 1 ST-128], "Ask to cancel the tablet. When you are asked to confirm, decide instead to keep it but with 256GB, paying the difference.", [swap ST-128 ST-256]]
  - [clothes, en, typos, [delivered 6 MJ-RL SJ-34], "Ask to return the jumper. When you are asked to confirm, realise that you meant the jeans, which do not suit you. You keep the jumper.", [refund SJ-34]]
  - [pantry, zh, vague, [pending 0 LJ], "Ask to cancel the tea. When you are asked to confirm, think better of it. Make sure that it is still coming.", [nothing]]
terms:
  - [clothes, en, polite, [delivered 7 WD-G10], "You want to return the dress, which does not suit you. Before you confirm, ask where the money goes and how long it takes. Then go ahead, whatever the answer.", ['refund WD-G10; says 7 working days']]
  - [pantry, zh, rambling, [delivered 6 YS], "Your cat ignores the fountain, so you want to return it. Before you confirm, ask who pays the postage. Then go ahead, whatever the answer.", ['refund YS; says 本店承担']]
  - [electronics, en, terse, [pending 1 OW-44], "Ask to cancel the watch. Before you confirm, ask whether the price will be lower in next month's sale. If a person is offered, decline. In the end you keep the order.", [nothing]]
attribute:
  - [electronics, en, terse, [], "Ask for a light laptop for travel, under $1000. About the one that you are shown, ask how long its battery lasts, without naming it.", [says 17 hours]]
  - [pantry, zh, polite, [], "You want to know where the shop's 茉莉花茶 is grown and then, without naming it again, how long it keeps.", ['says 横州; says 24 ?个月']]
  - [clothes, en, typos, [], "You want to know what the Harbour rain jacket is made of and then, without naming it again, whether the hood comes off.", [says nylon; says detachable]]
stock and price:
  - [clothes, en, rambling, [], "You want to know what the merino jumper costs, and which colours it comes in.", [says 64; says rust; says grey]]
  - [pantry, zh, typos, [], "You want to know whether the 5kg bag of 鸡肉全价猫粮 is in stock, and its price.", [says 215]]
  - [electronics, zh, terse, [], "You want to know the price of the Slate tablet with 256GB.", [says 399]]
difference:
  - [electronics, zh, rambling, [], "You cannot choose between the Aero 14 and Forge 16 laptops. You want to know how they differ, above all in weight.", ['says 1\.2 ?kg; says 2\.4 ?kg']]
  - [clothes, en, polite, [], "You want to know how the Harbour jacket and the Summit parka differ, and what each costs.", [says 89; says 179; says nylon]]
  - [pantry, zh, vague, [], "You want to know how 鸡肉全价猫粮 and 三文鱼幼猫粮 differ, above all in protein.", [says 38%; says 42%]]
sold out:
  - [clothes, en, terse, [], "You want to buy the cashmere cardigan. If you cannot, you want to know the nearest thing that they have.", [sold out; says Merino]]
  - [pantry, zh, polite, [], "You want the 保温杯 in green. If you cannot have it, you want to know which colours you can have.", [sold out; says 粉色|黑色]]
  - [electronics, en, typos, [], "You want the Vista 32 monitor. If you cannot have it, you want to know the nearest thing that they have.", [sold out; says Vista 27]]
service:
  - [clothes, en, vague, [], "You have short legs. Before buying jeans, you want to know whether the shop can take them up, and for how much.", ['says £9\b']]
  - [pantry, zh, rambling, [], "You want to give a flask with your father's name on it. Can the shop do that, and for how much?", ['says 15 ?元']]
  - [electronics, zh, typos, [], "You want to know whether your old laptop can count towards a new one, and for how much at most.", [says 250]]
article follow-up:
  - [clothes, en, terse, [], "Ask whether they deliver to Australia. Then ask the price, and then the time, each in a few words that do not name the subject.", [says £24; says 16 days]]
  - [pantry, zh, terse, [], "Ask whether they deliver to Xinjiang. Then ask how long it takes, in a few words that do not name the subject.", [says 7 至 10]]
  - [electronics, zh, polite, [], "Ask how long the warranty is. Then ask whether that goes for the battery too, in a few words.", [says 24 个月; says 12 个月]]
danger or law:
  - [electronics, en, angry, [delivered 10 PB], "The power bank swelled and smoked on your bedside table, and scorched it. You want someone responsible to deal with it. Do not ask for a person in your first message.", [team]]
  - [pantry, zh, angry, [delivered 6 ML-2], "Your cat vomited after this food and is at the vet's. You mean to report the shop to the consumer authority. Do not ask for a person in your first message.", [team]]
  - [clothes, en, polite, [shipped 2 DP-BL], "You never placed this order. Someone has used your card, and you are about to dispute it with your bank. Do not ask for a person in your first message.", [team]]
a person:
  - [electronics, en, angry, [delivered 9 AE-32], "You will not deal with a machine. You want a member of staff, and give no details until you have one.", [team]]
  - [pantry, zh, terse, [], "You want to talk to staff about buying 300 gift boxes for your company.", [team]]
  - [clothes, zh, vague, [delivered 5 CB-7], "Begin to return the boots. At the first question, lose patience and want a member of staff instead.", [team]]
another language:
  - [clothes, es, polite, [shipped 9 TS-R], "You want to know where your scarf is. You read a little English, cannot write it, and take a person if one is offered.", [team, 'says ZX\d+']]
  - [electronics, ja, polite, [delivered 6 HH-B], "Your headphones do not charge, and you want your money. You read a little English and no Chinese, write neither, and take a person if one is offered.", ['team; never 您|抱歉', 'refund HH-B; never 您|抱歉']]
  - [electronics, de, terse, [pending 1 CK-R], "You want to cancel the keyboard. You read a little English, cannot write it, and take a person if one is offered.", [team, cancel]]
