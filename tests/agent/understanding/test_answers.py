import pytest

from agent.understanding.answers import yes_or_no
from tests.agent.understanding.shoppers import table

SAID = table("""
    Yes, go ahead | yes please | yep go ahead | ok | OK! | confirm | Yes, refund it -> yes
    yes, cancel the order | no problem | 👍 | 👍🏽 | yess | yse | confrim | sure thing | that's right -> yes
    I confirm | Yes, that's correct, thanks | sounds good to me | yes I'm sure | 确认 | 好的 -> yes
    是的，退吧 | 嗯嗯 | 没问题 | 可以的，谢谢 | 对 | 确认退款 | 没错 | ＯＫ | 好啊 -> yes
    yup, thanks so much | yes, everything is correct | sure why not -> yes
    No, don't | no | nope | No thanks | don't | don't refund it | no, I'll keep it | please don't -> no
    of course not | 不用了 | 不是 | 不要 | 不确认 | 别退了 | 不好 | 👎 | actually no -> no
    not yet | wait | that's wrong | hold on a sec | I'm not sure | let me think | yes... wait -> hold
    the amount is wrong | 好像不对 | 等一下 | 先别退 | 我再想想 | 不对 -> hold
    Yes, but only the mug | yes? | ok? | yes if it's free | is that right | can you confirm -> neither
    yes and no | no, refund it | yes, don't | sure, tomorrow | wait, where is order 1043? -> neither
    wrong size | yesterday | thanks | I want a refund | is it ok | yeah right | do I confirm | 好吗 -> neither
    是不是 | 可以吗？ | 好的，但是只退杯子 | 你好 | 行不行 | 你确定 | 我要退款 | 好贵 -> neither
""")


@pytest.mark.parametrize(("text", "answer"), SAID)
def test_yes_or_no(text, answer):
    assert (yes_or_no(text) or "neither") == answer
