# Verb stems by what they take: a particle and kinds of noun, or nothing. Model-written.
# A star marks an irregular stem. The stems before the bar are plain enough to close a clause without being a cue.
- stems: >
    웃 춤추 잠들 | 감동하 감탄하 개업하 건배하 결혼하 고민하 고생하 공부하 과식하 구르 귀가하 기다리 기도하
    기뻐하 기상하 기절하 깔깔대 깨어나 꿈꾸 낄낄대 나타나 날뛰 넘어지 노래하 놀 놀라 달리 달아나 대기하 데뷔하
    도망치 독서하 두리번거리 뒹굴 등교하 등산하 떠들 뛰놀 망설이 명상하 모험하 목욕하 무장하 미끄러지 반성하
    반항하 발표하 방황하 변신하 변장하 부활하 분노하 분발하 비틀거리 삐치 사라지 사색하 산보하 산책하 샤워하
    서성이 성공하 성장하 세수하 소리치 속삭이 수련하 수영하 숙제하 쉬 승리하 승진하 식사하 실수하 심호흡하 쓰러지
    안심하 앉 야영하 양치하 엎드리 연설하 연습하 외출하 외치 요리하 우승하 우쭐대 운동하 울 울먹이 은퇴하 이사하
    인사하 일어나 일하 입원하 입학하 자빠지 자수하 잠수하 잠자 장사하 재채기하 전진하 전학하 절하 점프하 조깅하
    조퇴하 졸 졸업하 주저앉 주저하 중얼거리 지각하 진화하 질주하 집중하 창업하 청소하 체조하 촐랑대 출근하 출발하
    출세하 취직하 킥킥대 탈진하 통곡하 퇴근하 퇴장하 투덜거리 파산하 파티하 포효하 폭소하 하교하 하품하 합격하
    합창하 항복하 행진하 허둥대 헤매 헤엄치 화내 화장하 환호하 활약하 회복하 후퇴하 후회하 훈련하 훌쩍이 휴식하
    흥분하 흥얼거리
- particle: 을
  kinds: food
  stems: >
    먹 | 굽* 깨물 끓이 대접하 데우 만들 맛보 배달하 볶 삶 삼키 시식하 시키 썰 요리하 음미하 조리하 주문하
    준비하 찌 차리 튀기 포장하 폭식하 해치우 흡입하
- particle: 을
  kinds: drink
  stems: 마시 | 끓이 대접하 데우 들이켜 따르 맛보 배달하 삼키 시키 쏟 엎지르 음미하 주문하 홀짝이 흘리
- particle: 을
  kinds: thing machine food clothes hat shoes instrument plant
  stems: >
    사 훔치 숨기 | 가져가 감추 건네 고르 교환하 구경하 구매하 구입하 구하 기부하 기증하 꺼내 나르 낚아채 내놓
    내밀 놓치 던지 독차지하 되찾 들 떨어뜨리 만지 모으 반품하 받 발견하 배송하 버리 보관하 보내 분실하 빌리
    빼앗 뺏 선물하 선사하 수입하 수집하 수출하 압수하 얻 옮기 운반하 움켜쥐 잃어버리 자랑하 장만하 전달하 전시하
    주문하 준비하 줍* 진열하 집 차지하 찾 챙기 탐내 판매하 팔 포장하 회수하 획득하 흔들
- particle: 을
  kinds: machine vehicle instrument
  stems: 고치 | 개조하 닦 만들 망가뜨리 발명하 부수 분해하 색칠하 설계하 수리하 완성하 점검하 제작하 조립하 칠하
- particle: 을
  kinds: thing
  stems: 줍* 던지 꺼내 | 깨뜨리 닦 만들 밟 부수 색칠하 휘두르
- particle: 을
  kinds: clothes
  stems: 입 | 갈아입 걸치 꿰매 다리 맞추 세탁하 수선하 찢
- particle: 을
  kinds: hat
  stems: 쓰 벗 | 눌러쓰 뒤집어쓰 착용하
- particle: 을
  kinds: shoes
  stems: 신 벗 | 닦 수선하
- particle: 을
  kinds: vehicle
  stems: 타 | 갈아타 구경하 기다리 놓치 몰 밀 빌리 세우 운전하 자랑하 조종하 훔치
- particle: 에
  kinds: vehicle
  stems: 오르 | 뛰어오르 매달리 승차하 올라타 탑승하
- particle: 을
  kinds: person title animal
  stems: >
    만나 깨우 쫓아가 | 간지럽히 간호하 감동시키 감시하 격려하 고용하 공격하 구박하 구조하 구출하 구하 그리워하
    기다리 꾸짖 노려보 놀리 달래 대접하 데려오 도와주 돌보 돕* 뒤쫓 따라가 마중하 목격하 무시하 문병하 물리치
    미워하 미행하 반기 발견하 방해하 배신하 배웅하 보호하 부러워하 부르 부축하 붙잡 비웃 사랑하 상대하 설득하
    소개하 소환하 속이 수배하 신고하 안내하 업 오해하 용서하 울리 웃기 원망하 위로하 유인하 응원하 의심하 이기
    인터뷰하 제압하 존경하 좋아하 지도하 지목하 지원하 진찰하 질투하 짝사랑하 찾아가 체포하 쳐다보 초대하 추격하
    추천하 축하하 치료하 칭찬하 포옹하 포위하 피하 호위하 호출하 혼내 환영하 후원하 흉보
- particle: 을
  kinds: animal
  stems: >
    키우 잡 | 관찰하 구경하 그리 기르 길들이 껴안 목욕시키 사냥하 쓰다듬 안 입양하 조련하 촬영하 풀어주
    훈련시키
- particle: 에게
  kinds: person title animal
  stems: >
    인사하 | 감사하 경고하 경례하 고백하 다가가 달려가 대답하 대들 덤비 도전하 들키 명령하 반하 보고하 복수하
    부탁하 사과하 설교하 소곤대 소리치 속 속삭이 손짓하 아부하 애원하 양보하 연락하 윙크하 의지하 자랑하 잡히
    장난치 전화하 절하 조언하 질문하 쫓기 청혼하 충고하 충성하 패배하 항복하 항의하 호소하 호통치 혼나 화내
- particle: 과
  kinds: person title animal
  stems: >
    놀 싸우 | 건배하 겨루 결투하 결혼하 경쟁하 교대하 내기하 논쟁하 다투 대결하 대립하 대화하 데이트하 동업하
    동행하 마주치 만나 면담하 부딪치 사귀 산책하 상담하 상의하 소통하 식사하 씨름하 악수하 약속하 어울리 여행하
    연애하 이별하 이야기하 인사하 작별하 재회하 춤추 친해지 토론하 통화하 포옹하 합창하 헤어지 협력하 협상하
    화해하
- particle: 에
  kinds: place outdoors region
  stems: >
    가 도착하 숨 | 갇히 고립되 나타나 다녀오 당도하 돌아오 들르 들어가 등장하 머무르 방문하 살 입성하 입장하
    잠복하 잠입하 정착하 진입하 진출하 착륙하 찾아가 침입하
- particle: 으로
  kinds: place outdoors region
  stems: >
    떠나 달려가 | 걸어가 날아가 달아나 대피하 도망치 돌아가 돌진하 뛰어가 사라지 이동하 이사하 진격하 출동하
    출발하 피신하 향하
- particle: 을
  kinds: place outdoors region
  stems: 구경하 | 답사하 둘러보 떠나 방문하 순찰하 점령하 지나가 지키 차지하 탈출하 헤매
- particle: 을
  kinds: outdoors
  stems: 걷* 탐험하 | 가로지르 거닐 건너 달리 질주하 통과하 횡단하
- particle: 을
  kinds: place
  stems: 청소하 | 건설하 견학하 기웃거리 꾸미 뒤지 빠져나오 설계하 수색하 장식하 짓*
- particle: 을
  kinds: plant
  stems: 심 | 가꾸 관찰하 그리 기르 꺾 밟 뽑 재배하 캐 키우
- particle: 을
  kinds: instrument
  stems: 연주하 | 가르치 배우 연습하 조율하
- particle: 을
  kinds: text
  stems: >
    읽 쓰 | 건네 낭독하 받 발견하 번역하 베끼 보내 복사하 숨기 암기하 완성하 외우 작성하 제출하 찢 펼치
    해독하 훑어보
- particle: 을
  kinds: song
  stems: 부르 듣* | 감상하 녹음하 배우 연습하 연주하 열창하 작곡하 틀 합창하 흥얼거리
- particle: 을
  kinds: game
  stems: 하 즐기 | 가르치 구경하 그만두 끝내 마치 배우 시작하 연습하 좋아하 포기하
- particle: 을
  kinds: sight
  stems: 보 구경하 | 감상하 그리 기다리 바라보 상상하 좋아하 지켜보 찍 촬영하
- particle: 을
  kinds: subject
  stems: 배우 가르치 | 강의하 공부하 복습하 싫어하 연구하 예습하 익히 전공하 좋아하 포기하
- particle: 을
  kinds: wish
  stems: >
    꿈꾸 이루 | 갈망하 기대하 기원하 노래하 다짐하 달성하 바라 상상하 선언하 소망하 약속하 염원하 외치 원하
    추구하 축하하 포기하
- particle: 을
  kinds: trouble
  stems: 겪 극복하 | 걱정하 견디 경험하 대비하 두려워하 막 예감하 예상하 예언하 잊 참 피하 해결하
- particle: 을
  kinds: secret
  stems: >
    밝히 알아내 | 고백하 공개하 기록하 기억하 깨닫* 떠올리 말하 메모하 묻* 발견하 발표하 보고하 분석하 설명하
    속삭이 숨기 암기하 연구하 외우 이야기하 잊 적 전하 조사하 털어놓 폭로하 확인하
- particle: 을
  kinds: outdoors region
  stems: 여행하 | 누비 산책하 정복하
- particle: 을
  kinds: money
  stems: >
    받 훔치 | 감추 갚 건네 기부하 꺼내 낭비하 모으 벌 빌리 빼앗 세 숨기 송금하 아끼 잃어버리 저금하 저축하
    줍* 챙기 탕진하 투자하
