# Obscene words, slurs, and topics that a student should not be offered. Model-written.
# Nouns of a corpus that lie near them are left out too. No word that is offered holds one of the first list.
inside: >
  간음 간통 갈보 강간 개년 개놈 개새끼 개자식 검둥이 고문 고환 곱추 귀두 귀머거리 기방 기생 김치녀 깜둥이
  꼴통 꼽추 나체 낙태 난교 난쟁이 남근 노예 대마초 동성애 되놈 된장녀 등신 딸딸이 떼놈 또라이 똘아이 러브호텔
  룸살롱 마약 매음 매춘 머저리 모텔 몰카 문둥이 미친 발기 발정 백치 벙어리 변태 병신 보지 불구 불륜 불알
  브래지어 빨갱이 사창 살인 살해 색정 성교 성기 성매매 성욕 성인물 성추행 성폭 성행위 성희롱 섹스 술집 시발
  시체 쌍년 쌍놈 씨발 씨팔 씹새 씹할 애무 애자 야동 양놈 오랑캐 왜놈 유곽 유두 유방 윤간 윤락 음경 음란
  음모 음부 음순 자살 자위 자지 자해 잡년 잡놈 장님 저능 절름발이 접대부 정력 정사 정액 정자 젖가슴 조센징
  존나 좆 지랄 짱깨 쪽발이 창녀 창부 처녀 추행 치한 콘돔 테러 팬티 포르노 폭행 학살 한남 항문 호구 호모
  화냥 후레 흑형 히틀러
# These are offensive alone, and harmless inside other words.
alone: >
  거지 걸레 계집 고자 년 놈 담배 도박 똥 맥주 바보 사망 사정 소경 소주 술 시신 식모 오입 정부 천치 첩
  포주 호로 화대
