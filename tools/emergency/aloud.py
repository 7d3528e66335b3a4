"""The emergency sentences in Latin letters, to say on the phone. Model-written."""

from tools.emergency.sentences import Sentences

ALOUD = {
    "ja": Sentences(
        "Kyūkyūsha o onegai shimasu.",
        "Keisatsu o yonde kudasai.",
        "Kaji desu! Shōbōsha o yonde kudasai.",
        "Pasupōto o nakushimashita.",
        "Gasu more desu! Shōbō ni tsūhō shite kudasai.",
    ),
    "ko": Sentences(
        "Gugeupchaga piryohamnida.",
        "Gyeongchareul bulleo juseyo.",
        "Buri nasseoyo! Sobangchareul bulleo juseyo.",
        "Yeogwoneul ireobeoryeosseoyo.",
        "Gaseuga saeyo! Sobangseoe singohae juseyo.",
    ),
    "ru": Sentences(
        "Nuzhna skoraya pomoshch.",
        "Pozhaluysta, vyzovite politsiyu.",
        "Pozhar! Vyzovite pozharnykh.",
        "U menya propal pasport.",
        "Utechka gaza! Vyzovite spasateley.",
    ),
    "th": Sentences(
        "Tong kan rot phayaban duan.",
        "Chuai riak tamruat hai noi.",
        "Fai mai! Chuai riak rot dap phloeng.",
        "Nangsue doenthang khong chan hai.",
        "Kaet rua! Chuai tho chaeng dap phloeng.",
    ),
    "zh-Hans": Sentences(
        "Wǒmen xūyào jiùhùchē.",
        "Qǐng bāngmáng bàojǐng.",
        "Zháohuǒ le! Qǐng jiào xiāofángchē.",
        "Wǒ de hùzhào diū le.",
        "Ránqì xièlòu! Qǐng dǎ diànhuà jiào xiāofángduì.",
    ),
    "zh-Hant": Sentences(
        "Wǒmen xūyào jiùhùchē.",
        "Qǐng bāngmáng bàojǐng.",
        "Shīhuǒ le! Qǐng jiào xiāofángchē.",
        "Wǒ de hùzhào yíshī le.",
        "Wǎsī wàixiè! Qǐng dǎ diànhuà jiào xiāofángduì.",
    ),
}
