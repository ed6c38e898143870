# Verb stems by what they take: a particle and kinds of noun, or nothing. Model-written.
# A star marks an irregular stem. The stems before the bar are plain enough to close a clause without being a cue.
- stems: >
    웃 춤추 잠들 | 놀 감탄하 결혼하 고민하 공부하 구르 기도하 기뻐하 기절하 깨어나 꿈꾸 나타나 날뛰
    넘어지 노래하 놀라 뒹굴 달리 달아나 도망치 두리번거리 떠들 뛰놀 망설이 명상하 목욕하 미끄러지
    반성하 발표하 방황하 변신하 부활하 비틀거리 사라지 산책하 삐치 샤워하 서성이 성공하 세수하 소리치 속삭이
    수영하 숙제하 쉬 식사하 실수하 심호흡하 쓰러지 앉 야영하 양치하 연설하 연습하 엎드리 외치 우승하 운동하 울 울먹이
    은퇴하 인사하 일어나 일하 자빠지 잠자 장사하 재채기하 절하 점프하 졸 졸업하 주저앉 중얼거리 지각하 질주하 집중하
    체조하 촐랑대 출근하 출발하 퇴근하 투덜거리 파티하 폭소하 포효하 하품하 합창하 항복하 행진하
    헤매 헤엄치 화내 환호하 활약하 후회하 훈련하 훌쩍이 휴식하 흥얼거리 낄낄대 깔깔대 킥킥대 허둥대 기다리
- particle: 을
  kinds: food
  stems: >
    먹 | 만들 굽* 깨물 끓이 데우 대접하 맛보 볶 배달하 삶 삼키 시식하 시키 썰 요리하 음미하 조리하 주문하 준비하
    찌 차리 튀기 포장하 폭식하 해치우 흡입하
- particle: 을
  kinds: drink
  stems: 마시 | 쏟 끓이 대접하 데우 들이켜 따르 맛보 배달하 삼키 시키 엎지르 음미하 주문하 홀짝이 흘리
- particle: 을
  kinds: thing machine food clothes hat shoes instrument plant
  stems: >
    사 훔치 숨기 | 찾 가져가 감추 건네 고르 구경하 구입하 기부하 꺼내 나르 낚아채 내놓 내밀 놓치 던지 독차지하 되찾
    들 떨어뜨리 만지 모으 받 발견하 버리 보관하 빌리 빼앗 뺏 선물하 수집하 얻 옮기 운반하 움켜쥐
    잃어버리 자랑하 전달하 주문하 줍* 집 진열하 차지하 챙기 탐내 판매하 팔 포장하 흔들 획득하 교환하 구하 장만하
- particle: 을
  kinds: machine vehicle instrument
  stems: 고치 | 만들 개조하 닦 망가뜨리 발명하 부수 분해하 색칠하 설계하 수리하 점검하 제작하 조립하 칠하 완성하
- particle: 을
  kinds: thing
  stems: 줍* 던지 꺼내 | 깨뜨리 닦 만들 밟 부수 색칠하 휘두르
- particle: 을
  kinds: clothes
  stems: 입 | 갈아입 걸치 꿰매 다리 세탁하 수선하 찢 맞추
- particle: 을
  kinds: hat
  stems: 쓰 벗 | 눌러쓰 뒤집어쓰 착용하
- particle: 을
  kinds: shoes
  stems: 신 벗 | 닦 수선하
- particle: 을
  kinds: vehicle
  stems: 타 | 갈아타 기다리 놓치 몰 밀 빌리 세우 운전하 조종하 훔치 구경하 자랑하
- particle: 에
  kinds: vehicle
  stems: 오르 | 매달리 승차하 올라타 탑승하 뛰어오르
- particle: 을
  kinds: person title animal
  stems: >
    만나 깨우 쫓아가 | 구하 간호하 감시하 격려하 구조하 구출하 그리워하 기다리 꾸짖 놀리 달래 데려오 도와주 돌보 돕* 뒤쫓
    따라가 마중하 목격하 미행하 반기 발견하 배웅하 보호하 부르 부러워하 붙잡 사랑하 설득하 소개하 속이 안내하 업
    용서하 울리 웃기 위로하 응원하 이기 인터뷰하 존경하 좋아하 질투하 짝사랑하 찾아가 체포하 초대하
    추격하 치료하 칭찬하 포위하 피하 혼내 환영하 흉보 노려보 쳐다보 물리치 제압하
- particle: 을
  kinds: animal
  stems: 키우 잡 | 그리 기르 길들이 관찰하 껴안 목욕시키 사냥하 쓰다듬 안 입양하 조련하 촬영하 풀어주 훈련시키 구경하
- particle: 에게
  kinds: person title animal
  stems: >
    인사하 | 감사하 고백하 다가가 달려가 덤비 도전하 반하 부탁하 사과하 속 속삭이 손짓하 소리치 양보하 연락하 윙크하
    잡히 전화하 절하 질문하 쫓기 청혼하 충성하 항복하 항의하 혼나 화내 들키
- particle: 과
  kinds: person title animal
  stems: >
    놀 싸우 | 결투하 결혼하 겨루 경쟁하 내기하 다투 대결하 대화하 데이트하 동행하 마주치 만나 부딪치 사귀 산책하
    상의하 씨름하 악수하 약속하 어울리 여행하 이별하 작별하 재회하 춤추 친해지 토론하 통화하 포옹하 헤어지 협상하 화해하
- particle: 에
  kinds: place outdoors region
  stems: 가 도착하 숨 | 갇히 나타나 다녀오 돌아오 들르 들어가 머무르 모이 방문하 살 입장하 잠입하 정착하 찾아가 침입하 등장하
- particle: 으로
  kinds: place outdoors region
  stems: 떠나 달려가 | 걸어가 날아가 달아나 대피하 도망치 돌아가 돌진하 뛰어가 사라지 이동하 이사하 진격하 출발하 출동하 피신하 향하
- particle: 을
  kinds: place outdoors region
  stems: >
    구경하 | 누비 답사하 둘러보 떠나 방문하 산책하 순찰하 여행하 점령하 정복하 지나가 지키 차지하 탈출하
    헤매
- particle: 을
  kinds: outdoors
  stems: 걷* 탐험하 | 가로지르 거닐 건너 달리 질주하 통과하 횡단하
- particle: 을
  kinds: place
  stems: 청소하 | 견학하 꾸미 건설하 뒤지 빠져나오 설계하 수색하 장식하 짓* 기웃거리
- particle: 을
  kinds: plant
  stems: 심 | 가꾸 그리 기르 꺾 관찰하 밟 뽑 재배하 키우 캐
- particle: 을
  kinds: instrument
  stems: 연주하 | 배우 연습하 가르치 조율하
- particle: 을
  kinds: text
  stems: 읽 쓰 | 낭독하 번역하 베끼 보내 복사하 암기하 완성하 외우 작성하 제출하 찢 펼치 해독하 훑어보 받 숨기 발견하 건네
- particle: 을
  kinds: song
  stems: 부르 듣* | 감상하 녹음하 배우 연습하 연주하 열창하 작곡하 틀 합창하 흥얼거리
- particle: 을
  kinds: game
  stems: 하 즐기 | 가르치 구경하 그만두 끝내 마치 배우 시작하 연습하 좋아하 포기하
- particle: 을
  kinds: sight
  stems: 보 구경하 | 감상하 그리 기다리 바라보 지켜보 찍 촬영하 상상하 좋아하
- particle: 을
  kinds: subject
  stems: 배우 가르치 | 강의하 공부하 복습하 연구하 예습하 익히 전공하 포기하 좋아하 싫어하
- particle: 을
  kinds: idea
  stems: >
    꿈꾸 떠올리 외치 깨닫* 얻 지키 이루 극복하 빌 | 강조하 다짐하 바꾸 발표하 요구하 찾 추구하 해결하
    걱정하 고민하 기대하 기억하 노래하 바라 상상하 생각하 선언하 설명하 원하 이야기하 잊 약속하 포기하
