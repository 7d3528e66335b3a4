"""Sentences to show a local or say to an operator. Model-written; no native speaker checked them.

They mean "An ambulance is needed" and "Please call the police".
"""

from typing import NamedTuple


class Sentences(NamedTuple):
    ambulance: str
    police: str
    hospital: str = "hospital"
    """What to search a map for."""
    ambulance_aloud: str = ""


SENTENCES = {
    "ar": Sentences("نحتاج إلى سيارة إسعاف.", "اتصل بالشرطة من فضلك."),
    "az": Sentences("Təcili yardım lazımdır.", "Zəhmət olmasa, polis çağırın."),
    "cs": Sentences("Potřebujeme sanitku.", "Zavolejte prosím policii."),
    "de": Sentences("Wir brauchen einen Krankenwagen.", "Bitte rufen Sie die Polizei."),
    "el": Sentences("Χρειαζόμαστε ασθενοφόρο.", "Παρακαλώ, καλέστε την αστυνομία."),
    "en": Sentences("We need an ambulance.", "Please call the police."),
    "es": Sentences("Necesitamos una ambulancia.", "Llame a la policía, por favor."),
    "fi": Sentences("Tarvitsemme ambulanssin.", "Soittakaa poliisille."),
    "fr": Sentences("Nous avons besoin d'une ambulance.", "Appelez la police, s'il vous plaît."),
    "hi": Sentences("हमें एम्बुलेंस चाहिए।", "कृपया पुलिस को बुलाइए।"),
    "hu": Sentences("Mentőre van szükségünk.", "Kérem, hívja a rendőrséget."),
    "id": Sentences("Kami butuh ambulans.", "Tolong panggil polisi."),
    "it": Sentences("Ci serve un'ambulanza.", "Chiami la polizia, per favore."),
    "ja": Sentences(
        "救急車をお願いします。",
        "警察を呼んでください。",
        "救急病院",
        "Kyūkyūsha o onegai shimasu.",
    ),
    "ka": Sentences("სასწრაფო დახმარება გვჭირდება.", "გთხოვთ, გამოიძახეთ პოლიცია."),
    "km": Sentences("យើងត្រូវការរថយន្តសង្គ្រោះបន្ទាន់។", "សូមហៅប៉ូលិស។"),
    "ko": Sentences(
        "구급차가 필요합니다.", "경찰을 불러 주세요.", "응급실", "Gugeupchaga piryohamnida."
    ),
    "mn": Sentences("Түргэн тусламж хэрэгтэй байна.", "Цагдаа дуудаж өгнө үү."),
    "ms": Sentences("Kami perlukan ambulans.", "Tolong panggil polis."),
    "ne": Sentences("हामीलाई एम्बुलेन्स चाहियो।", "कृपया प्रहरी बोलाउनुहोस्।"),
    "nl": Sentences("We hebben een ambulance nodig.", "Bel alstublieft de politie."),
    "pt": Sentences("Precisamos de uma ambulância.", "Chame a polícia, por favor."),
    "ru": Sentences(
        "Нужна скорая помощь.",
        "Пожалуйста, вызовите полицию.",
        "больница",
        "Nuzhna skoraya pomoshch.",
    ),
    "th": Sentences(
        "ต้องการรถพยาบาลด่วน", "ช่วยเรียกตำรวจให้หน่อย", "โรงพยาบาล", "Tong kan rot phayaban duan."
    ),
    "tr": Sentences("Ambulansa ihtiyacımız var.", "Lütfen polisi arayın."),
    "vi": Sentences("Chúng tôi cần xe cấp cứu.", "Làm ơn gọi công an."),
    "zh-Hans": Sentences("我们需要救护车。", "请帮忙报警。", "医院 急诊"),
    "zh-Hant": Sentences("我們需要救護車。", "請幫忙報警。", "醫院 急診"),
}
