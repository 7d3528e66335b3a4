"""Thailand's provinces, by ISO 3166-2 code. The names are model-written."""

from typing import NamedTuple

from tools.alerts.results import Name

# ISO's number, GeoNames' number (which the gazetteer uses), and the Thai and English names.
_TABLE = """
10 40 กรุงเทพมหานคร Bangkok; 11 42 สมุทรปราการ Samut Prakan; 12 38 นนทบุรี Nonthaburi;
13 39 ปทุมธานี Pathum Thani; 14 36 พระนครศรีอยุธยา Ayutthaya; 15 35 อ่างทอง Ang Thong;
16 34 ลพบุรี Lop Buri; 17 33 สิงห์บุรี Sing Buri; 18 32 ชัยนาท Chai Nat; 19 37 สระบุรี Saraburi;
20 46 ชลบุรี Chon Buri; 21 47 ระยอง Rayong; 22 48 จันทบุรี Chanthaburi; 23 49 ตราด Trat;
24 44 ฉะเชิงเทรา Chachoengsao; 25 74 ปราจีนบุรี Prachin Buri; 26 43 นครนายก Nakhon Nayok;
27 80 สระแก้ว Sa Kaeo; 30 27 นครราชสีมา Nakhon Ratchasima; 31 28 บุรีรัมย์ Buri Ram;
32 29 สุรินทร์ Surin; 33 30 ศรีสะเกษ Si Sa Ket; 34 75 อุบลราชธานี Ubon Ratchathani;
35 72 ยโสธร Yasothon; 36 26 ชัยภูมิ Chaiyaphum; 37 77 อำนาจเจริญ Amnat Charoen;
38 81 บึงกาฬ Bueng Kan; 39 79 หนองบัวลำภู Nong Bua Lam Phu; 40 22 ขอนแก่น Khon Kaen;
41 76 อุดรธานี Udon Thani; 42 18 เลย Loei; 43 17 หนองคาย Nong Khai;
44 24 มหาสารคาม Maha Sarakham; 45 25 ร้อยเอ็ด Roi Et; 46 23 กาฬสินธุ์ Kalasin;
47 20 สกลนคร Sakon Nakhon; 48 73 นครพนม Nakhon Phanom; 49 78 มุกดาหาร Mukdahan;
50 02 เชียงใหม่ Chiang Mai; 51 05 ลำพูน Lamphun; 52 06 ลำปาง Lampang; 53 10 อุตรดิตถ์ Uttaradit;
54 07 แพร่ Phrae; 55 04 น่าน Nan; 56 41 พะเยา Phayao; 57 03 เชียงราย Chiang Rai;
58 01 แม่ฮ่องสอน Mae Hong Son; 60 16 นครสวรรค์ Nakhon Sawan; 61 15 อุทัยธานี Uthai Thani;
62 11 กำแพงเพชร Kamphaeng Phet; 63 08 ตาก Tak; 64 09 สุโขทัย Sukhothai;
65 12 พิษณุโลก Phitsanulok; 66 13 พิจิตร Phichit; 67 14 เพชรบูรณ์ Phetchabun;
70 52 ราชบุรี Ratchaburi; 71 50 กาญจนบุรี Kanchanaburi; 72 51 สุพรรณบุรี Suphan Buri;
73 53 นครปฐม Nakhon Pathom; 74 55 สมุทรสาคร Samut Sakhon; 75 54 สมุทรสงคราม Samut Songkhram;
76 56 เพชรบุรี Phetchaburi; 77 57 ประจวบคีรีขันธ์ Prachuap Khiri Khan;
80 64 นครศรีธรรมราช Nakhon Si Thammarat; 81 63 กระบี่ Krabi; 82 61 พังงา Phang Nga;
83 62 ภูเก็ต Phuket; 84 60 สุราษฎร์ธานี Surat Thani; 85 59 ระนอง Ranong; 86 58 ชุมพร Chumphon;
90 68 สงขลา Songkhla; 91 67 สตูล Satun; 92 65 ตรัง Trang; 93 66 พัทลุง Phatthalung;
94 69 ปัตตานี Pattani; 95 70 ยะลา Yala; 96 31 นราธิวาส Narathiwat
"""


class Province(NamedTuple):
    division: str
    name: Name


PROVINCES = {
    f"TH-{iso}": Province(division, Name(thai, " ".join(english), is_thai=True))
    for iso, division, thai, *english in map(str.split, _TABLE.split(";"))
}
