"""What Chinese names are made of, and how a Chinese name is spelled in pinyin."""

from collections.abc import Sequence

SINGLE = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖"
    "石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温傅萧阎聂章鲁岳翟"
    "殷詹申耿关兰焦俞左柳甘祝包宁尚符舒阮纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游靳欧管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆司卓"
    "古吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂佟应臧闵苟邬边卞姬仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑"
    "迟邝封谈匡鞠惠荆乐冀郁胥班储栗燕楚鄢谌奚粟冼蔺盖闻厉伍葛齐倪庞邢樊颜牛安区朴狄梁湛屠郜嵇"
)
PLAIN = (
    "王李刘陈杨赵吴徐孙朱郭郑宋邓韩冯曹彭肖董潘袁蔡蒋杜魏吕卢姚沈姜崔谭汪廖韦贾邹孟邱侯尹薛闫郝龚邵"  # seldom a word
)
# The characters that parents usually choose for a given name.
GIVEN = frozenset(
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀兰霞刚桂英华建文玉萍红玲芬燕彬鹏辉宇浩凯健俊帆旭宁龙林阳峰波斌琳雪婷慧莹"
    "颖倩丹洁晶璐瑶欣怡佳嘉琪琦雯梅莉蓉薇蕾菲萌媛妍悦涵轩梓睿哲博昊晨曦泽豪瑞鑫毅诚志国东海春晓小永德庆金成新亚振"
    "忠义仁礼智信宏鸿洪江云飞翔亮光荣福祥兴昌盛富贵康安平立卫学思子一天正世家宝良清松柏山川岩雷震锋钢铁坤乾元长少"
    "绍继承启耀宗祖培树森楠桐栋彦彤惠淑贞珍珠凤翠香莲菊芝芸茜苗蕊荷美雅婉娇娥妮姗珊玮瑜瑾璇琴琼瑛珂璋环碧冰雨霖露"
    "虹月星晖昕晴秋冬夏南凡舒诗书韵艺心恩慈爱敬谦恒勤俭贤圣友朋群民生胜利达远航驰骏腾跃进力威武雄奇卓越锦铭钧锐钦"
    "鸣鹤麟凌源润沛淳渊潇滨澜汉湘鲁京炜炳烨煜焕灿熙辰寅孝廷庭宪维纲绪纯素若如可亦之依伊佩俪仪伦传保修克兆全其剑勋"
    "发君吟善喜坚奕奎宜定宸容寿尚展岚峻崇巍希广延弘征怀慕扬政斐方昆昭景曼朝朗望本杨柳梦楚欢治泉泰淼温满然燊玥珏珺"
    "琛田登皓真祺禹秉程竹笑筱紫耘聪育致舟艾花茂茹荃莎菁萱蔚虎行裕誉贝起辛连逸道邦郁钰锡闻雁青靖韬顺颂颜风馨高魁鲲"
    "黎齐西大中水藩镛懋渭懿冲娅婧嫣晗曜栩沁沐泓淇溪滢琰瑄甜祎筠芊芮苒茵菡诺铮雍霄霏骞"
)
COMPOUND = {
    "欧阳": "Ouyang",
    "司马": "Sima",
    "诸葛": "Zhuge",
    "上官": "Shangguan",
    "司徒": "Situ",
    "皇甫": "Huangfu",
    "令狐": "Linghu",
    "慕容": "Murong",
    "夏侯": "Xiahou",
    "尉迟": "Yuchi",
    "长孙": "Zhangsun",
    "宇文": "Yuwen",
    "公孙": "Gongsun",
    "端木": "Duanmu",
    "轩辕": "Xuanyuan",
    "南宫": "Nangong",
    "独孤": "Dugu",
    "呼延": "Huyan",
    "申屠": "Shentu",
    "司空": "Sikong",
    "澹台": "Tantai",
    "万俟": "Moqi",
    "淳于": "Chunyu",
    "濮阳": "Puyang",
    "赫连": "Helian",
    "钟离": "Zhongli",
}
# Where a surname is read otherwise than the word.
READINGS = COMPOUND | {
    "曾": "Zeng",
    "单": "Shan",
    "解": "Xie",
    "仇": "Qiu",
    "查": "Zha",
    "区": "Ou",
    "朴": "Piao",
    "乐": "Yue",
    "翟": "Zhai",
    "覃": "Qin",
    "缪": "Miao",
    "盖": "Ge",
    "卜": "Bu",
    "沈": "Shen",
    "谌": "Chen",
    "柏": "Bai",
}


def split(name: str) -> tuple[str, str]:
    """The surname and the given name."""
    size = 2 if name[:2] in COMPOUND else 1
    return name[:size], name[size:]


def spelled(name: str, syllables: Sequence[str]) -> str:
    """`syllables` has one for each character: 陈西安 is Chen Xi'an."""
    surname, given = split(name)
    rest = syllables[len(surname) :]
    joined = "".join(f"'{part}" if index and part[0] in "aeo" else part for index, part in enumerate(rest))
    family = READINGS.get(surname) or syllables[0].capitalize()
    return f"{family} {joined.capitalize()}" if given else family
