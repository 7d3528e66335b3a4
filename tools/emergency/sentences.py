"""Sentences to show a local or say to an operator. Model-written; no native speaker checked them.

Each means what its English one says.
"""

from typing import NamedTuple


class Sentences(NamedTuple):
    ambulance: str
    police: str
    fire: str
    passport: str
    gas: str
    hospital: str = "hospital"
    """What to search a map for."""


SENTENCES = {
    "ar": Sentences(
        "نحتاج إلى سيارة إسعاف.",
        "اتصل بالشرطة من فضلك.",
        "يوجد حريق! اتصل بالإطفاء.",
        "فقدت جواز سفري.",
        "هناك تسرب غاز! اتصل بالإطفاء.",
    ),
    "az": Sentences(
        "Təcili yardım lazımdır.",
        "Zəhmət olmasa, polis çağırın.",
        "Yanğın var! Yanğınsöndürənləri çağırın.",
        "Pasportumu itirmişəm.",
        "Qaz sızması var! Yanğınsöndürənləri çağırın.",
    ),
    "cs": Sentences(
        "Potřebujeme sanitku.",
        "Zavolejte prosím policii.",
        "Hoří! Zavolejte hasiče.",
        "Ztratil se mi pas.",
        "Uniká plyn! Zavolejte hasiče.",
    ),
    "de": Sentences(
        "Wir brauchen einen Krankenwagen.",
        "Bitte rufen Sie die Polizei.",
        "Es brennt! Rufen Sie die Feuerwehr.",
        "Ich habe meinen Reisepass verloren.",
        "Es riecht nach Gas! Rufen Sie die Feuerwehr.",
    ),
    "el": Sentences(
        "Χρειαζόμαστε ασθενοφόρο.",
        "Παρακαλώ, καλέστε την αστυνομία.",
        "Φωτιά! Καλέστε την πυροσβεστική.",
        "Έχασα το διαβατήριό μου.",
        "Διαρροή αερίου! Καλέστε την πυροσβεστική.",
    ),
    "en": Sentences(
        "We need an ambulance.",
        "Please call the police.",
        "Fire! Call the fire brigade.",
        "I have lost my passport.",
        "Gas leak! Call the fire brigade.",
    ),
    "es": Sentences(
        "Necesitamos una ambulancia.",
        "Llame a la policía, por favor.",
        "¡Fuego! Llame a los bomberos.",
        "He perdido mi pasaporte.",
        "¡Fuga de gas! Llame a los bomberos.",
    ),
    "fi": Sentences(
        "Tarvitsemme ambulanssin.",
        "Soittakaa poliisille.",
        "Tulipalo! Soittakaa palokunta.",
        "Olen kadottanut passini.",
        "Kaasuvuoto! Soittakaa palokunta.",
    ),
    "fr": Sentences(
        "Nous avons besoin d'une ambulance.",
        "Appelez la police, s'il vous plaît.",
        "Au feu ! Appelez les pompiers.",
        "J'ai perdu mon passeport.",
        "Fuite de gaz ! Appelez les pompiers.",
    ),
    "hi": Sentences(
        "हमें एम्बुलेंस चाहिए।",
        "कृपया पुलिस को बुलाइए।",
        "आग लगी है! दमकल बुलाइए।",
        "मेरा पासपोर्ट खो गया है।",
        "गैस लीक हो रही है! दमकल बुलाइए।",
    ),
    "hu": Sentences(
        "Mentőre van szükségünk.",
        "Kérem, hívja a rendőrséget.",
        "Tűz van! Hívja a tűzoltókat.",
        "Elvesztettem az útlevelemet.",
        "Gázszivárgás! Hívja a tűzoltókat.",
    ),
    "id": Sentences(
        "Kami butuh ambulans.",
        "Tolong panggil polisi.",
        "Kebakaran! Panggil pemadam kebakaran.",
        "Paspor saya hilang.",
        "Ada gas bocor! Panggil pemadam kebakaran.",
    ),
    "it": Sentences(
        "Ci serve un'ambulanza.",
        "Chiami la polizia, per favore.",
        "Al fuoco! Chiami i vigili del fuoco.",
        "Ho perso il passaporto.",
        "Fuga di gas! Chiami i vigili del fuoco.",
    ),
    "ja": Sentences(
        "救急車をお願いします。",
        "警察を呼んでください。",
        "火事です！消防車を呼んでください。",
        "パスポートをなくしました。",
        "ガス漏れです！消防に通報してください。",
        "救急病院",
    ),
    "ka": Sentences(
        "სასწრაფო დახმარება გვჭირდება.",
        "გთხოვთ, გამოიძახეთ პოლიცია.",
        "ხანძარია! გამოიძახეთ სახანძრო.",
        "პასპორტი დავკარგე.",
        "გაზი ჟონავს! გამოიძახეთ სახანძრო.",
    ),
    "km": Sentences(
        "យើងត្រូវការរថយន្តសង្គ្រោះបន្ទាន់។",
        "សូមហៅប៉ូលិស។",
        "ភ្លើងឆេះ! សូមហៅឡានពន្លត់អគ្គិភ័យ។",
        "ខ្ញុំបាត់លិខិតឆ្លងដែន។",
        "លេចហ្គាស! សូមហៅឡានពន្លត់អគ្គិភ័យ។",
    ),
    "ko": Sentences(
        "구급차가 필요합니다.",
        "경찰을 불러 주세요.",
        "불이 났어요! 소방차를 불러 주세요.",
        "여권을 잃어버렸어요.",
        "가스가 새요! 소방서에 신고해 주세요.",
        "응급실",
    ),
    "mn": Sentences(
        "Түргэн тусламж хэрэгтэй байна.",
        "Цагдаа дуудаж өгнө үү.",
        "Гал гарлаа! Гал команд дуудна уу.",
        "Би паспортоо гээчихлээ.",
        "Хий алдагдаж байна! Гал команд дуудна уу.",
    ),
    "ms": Sentences(
        "Kami perlukan ambulans.",
        "Tolong panggil polis.",
        "Kebakaran! Panggil bomba.",
        "Pasport saya hilang.",
        "Gas bocor! Panggil bomba.",
    ),
    "ne": Sentences(
        "हामीलाई एम्बुलेन्स चाहियो।",
        "कृपया प्रहरी बोलाउनुहोस्।",
        "आगो लाग्यो! दमकल बोलाउनुहोस्।",
        "मेरो राहदानी हरायो।",
        "ग्यास चुहियो! दमकल बोलाउनुहोस्।",
    ),
    "nl": Sentences(
        "We hebben een ambulance nodig.",
        "Bel alstublieft de politie.",
        "Brand! Bel de brandweer.",
        "Ik ben mijn paspoort kwijt.",
        "Gaslek! Bel de brandweer.",
    ),
    "pt": Sentences(
        "Precisamos de uma ambulância.",
        "Chame a polícia, por favor.",
        "Fogo! Chame os bombeiros.",
        "Perdi o meu passaporte.",
        "Cheira a gás! Chame os bombeiros.",
    ),
    "ru": Sentences(
        "Нужна скорая помощь.",
        "Пожалуйста, вызовите полицию.",
        "Пожар! Вызовите пожарных.",
        "У меня пропал паспорт.",
        "Утечка газа! Вызовите спасателей.",
        "больница",
    ),
    "th": Sentences(
        "ต้องการรถพยาบาลด่วน",
        "ช่วยเรียกตำรวจให้หน่อย",
        "ไฟไหม้! ช่วยเรียกรถดับเพลิง",
        "หนังสือเดินทางของฉันหาย",
        "แก๊สรั่ว! ช่วยโทรแจ้งดับเพลิง",
        "โรงพยาบาล",
    ),
    "tr": Sentences(
        "Ambulansa ihtiyacımız var.",
        "Lütfen polisi arayın.",
        "Yangın var! İtfaiyeyi arayın.",
        "Pasaportumu kaybettim.",
        "Gaz kaçağı var! İtfaiyeyi arayın.",
    ),
    "vi": Sentences(
        "Chúng tôi cần xe cấp cứu.",
        "Làm ơn gọi công an.",
        "Cháy! Làm ơn gọi cứu hỏa.",
        "Tôi bị mất hộ chiếu.",
        "Rò rỉ khí ga! Làm ơn gọi cứu hỏa.",
    ),
    "zh-Hans": Sentences(
        "我们需要救护车。",
        "请帮忙报警。",
        "着火了！请叫消防车。",
        "我的护照丢了。",
        "燃气泄漏！请打电话叫消防队。",
        "医院 急诊",
    ),
    "zh-Hant": Sentences(
        "我們需要救護車。",
        "請幫忙報警。",
        "失火了！請叫消防車。",
        "我的護照遺失了。",
        "瓦斯外洩！請打電話叫消防隊。",
        "醫院 急診",
    ),
}
