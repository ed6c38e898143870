catalog:
  path: films.csv
  title: title
  text: [synopsis, genres]
  entity: film
  noun: 영화
  counter: 편
  detail: year
  columns:
    year:
      label: 개봉 연도
      unit: 년
      words: [몇 년, 언제, 연도, 년도, 개봉, 먼저]
      phrase: "{}에 나온"
      highest: [최신, 최근, 신작]
      lowest: [오래된, 옛날, 고전]
    director:
      label: 감독
      entity: person
      words: [연출, 만들다]
      phrase: "{}이 감독한"
    actors:
      label: 출연 배우
      entity: person
      words: [배우, 출연, 출연진, 출연자, 주연, 주인공, 캐스팅, 연기, 나오다]
      phrase: "{}이 출연한"
    genres:
      label: 장르
      entity: genre
      words: [종류]
      phrase: "{}"
    synopsis:
      label: 줄거리
      words: [무슨 내용, 어떤 내용, 내용이 뭐, 내용 알려, 내용은, 내용 좀, 무슨 얘기, 무슨 이야기, 어떤 이야기, 시놉시스]
