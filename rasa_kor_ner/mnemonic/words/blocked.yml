# Obscene words, slurs, and topics that a student should not be offered. No sentence holds one of these, even inside
# a word, unless it comes from the keyword itself. Dictionary words that lie near them are left out too.
inside: >
  간음 간통 강간 개년 개놈 개새끼 개자식 갈보 검둥이 귀두 기생 김치녀 깜둥이 꼴통 나체 난교 난쟁이 남근 노예 대마초 동성애
  된장녀 등신 딸딸이 똘아이 또라이 떼놈 되놈 마약 매음 매춘 머저리 문둥이 미친 발기 발정 변태 병신 벙어리 보지 불구 불륜
  불알 빨갱이 살인 살해 성교 성기 성매매 성욕 성추행 성폭 성행위 성희롱 섹스 시발 시체 쌍년 쌍놈 씨발 씨팔 씹새 씹할 애무
  애자 야동 양놈 오랑캐 왜놈 유두 유방 윤간 윤락 음경 음란 음모 음부 음순 자살 자위 자지 잡년 잡놈 장님 저능 절름발이
  접대부 정력 정사 정액 정자 젖가슴 조센징 존나 좆 지랄 짱깨 쪽발이 창녀 창부 처녀 추행 치한 콘돔 포르노 학살 한남
  항문 호구 호모 화냥 후레 흑형 귀머거리 곱추 꼽추 백치 고환 사창 색정 낙태 몰카 자해 테러 폭행 고문
# These are offensive alone, and harmless inside other words.
alone: >
  거지 걸레 계집 고자 년 놈 똥 바보 사정 소경 식모 오입 정부 첩 천치 화대 포주 호로 소주 맥주 술 담배 도박 사망 시신
