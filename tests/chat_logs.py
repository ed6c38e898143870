"""A model-written corpus of a delivery service's chats."""

import random

CITIES = [
    "서울",
    "부산",
    "대구",
    "인천",
    "광주",
    "대전",
    "울산",
    "순천",
    "여수",
    "목포",
    "포항",
    "강릉",
    "춘천",
    "전주",
    "통영",
]
DISHES = [
    "피자",
    "치킨",
    "짜장면",
    "짬뽕",
    "탕수육",
    "김밥",
    "떡볶이",
    "냉면",
    "비빔밥",
    "족발",
    "파스타",
    "뿌링클",
    "마라샹궈",
]
PEOPLE = [
    "송강호",
    "전지현",
    "이병헌",
    "김혜수",
    "하정우",
    "최민식",
    "배두나",
    "마동석",
    "손예진",
    "황정민",
    "박소담",
    "유해진",
]
OTHERS = ["쿠폰", "리뷰", "영수증", "포인트", "주소", "카드", "메뉴", "가격", "이벤트", "비밀번호"]
_PATTERNS = [
    (CITIES, ["{}에서 주문한다", "{}까지 배달 되나요", "지금 {}에 살아요", "{}에서도 가능한가요"]),
    (DISHES, ["{} 두 개 주세요", "매운 {} 먹고 싶다", "{} 하나 주문한다", "따뜻한 {} 시켰는데 맛있네요"]),
    (PEOPLE, ["{} 씨가 광고하나요", "{}한테 전해 주세요", "배우 {}의 팬이에요", "{} 님이 추천했어요"]),
    (OTHERS, ["{} 확인해 주세요", "{} 어디서 보나요", "제 {} 좀 바꿔 줘", "{} 때문에 문의합니다"]),
]


def chat_logs(count=2000):
    draw = random.Random(0)
    return [draw.choice(frames).format(draw.choice(words)) for words, frames in draw.choices(_PATTERNS, k=count)]


def write_chat_logs(path):
    path.write_text("\n".join(chat_logs()), encoding="utf-8")
    return path
