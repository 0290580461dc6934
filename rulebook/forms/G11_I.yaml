form: G11_I
title: {zh: 按行业分类的贷款（按贷款投向）, en: Loans by industry of use}
scopes:
  legal_entity: {frequency: quarter, due_days: 13}
  branch: {frequency: quarter, due_days: 13}
unit: {zh: 万元, en: "10,000 yuan", base: {zh: 元, en: yuan}, power: 4, places: 2}

fact: fct_loans
measure: sum(amount)
definition: loans.industry

columns:
  - {id: A, zh: 各项贷款, en: All loans, total: "[B]+[E]"}
  - {id: B, zh: 正常贷款, en: Performing, where: {risk_class: [normal, special_mention]}, total: "[C]+[D]"}
  - {id: C, zh: 正常类, en: Normal, where: {risk_class: normal}}
  - {id: D, zh: 关注类, en: Special mention, where: {risk_class: special_mention}}
  - {id: E, zh: 不良贷款, en: Non-performing, where: {risk_class: [substandard, doubtful, loss]}, total: "[F]+[G]+[H]"}
  - {id: F, zh: 次级类, en: Substandard, where: {risk_class: substandard}}
  - {id: G, zh: 可疑类, en: Doubtful, where: {risk_class: doubtful}}
  - {id: H, zh: 损失类, en: Loss, where: {risk_class: loss}}

# A domestic loan's `sector` is its GB/T 4754-2017 division, unless the form has a row for its kind.
rows:
  - {id: 1, zh: 各项贷款, en: All loans, definition: loans.amount, total: "[2]+[3]"}
  - {id: 2, zh: 对境内贷款, en: Domestic loans, definition: loans.region, where: {region: domestic}, total: "[2.1]+…+[2.23]"}
  - id: 2.1
    zh: 农、林、牧、渔业
    en: Agriculture, forestry, livestock and fishing
    where: {sector: [01, 02, 03, 04, 05]}
    total: "[2.1.1]+…+[2.1.5]"
  - {id: 2.1.1, zh: 农业, en: Crops, where: {sector: 01}}
  - {id: 2.1.2, zh: 林业, en: Forestry, where: {sector: 02}}
  - {id: 2.1.3, zh: 畜牧业, en: Livestock, where: {sector: 03}}
  - {id: 2.1.4, zh: 渔业, en: Fishing, where: {sector: 04}}
  - {id: 2.1.5, zh: 农、林、牧、渔专业及辅助性活动, en: Support services, where: {sector: 05}}
  - id: 2.2
    zh: 采矿业
    en: Mining
    where: {sector: [06, 07, 08, 09, 10, 11, 12]}
    total: "[2.2.1]+…+[2.2.7]"
  - {id: 2.2.1, zh: 煤炭开采和洗选业, en: Coal, where: {sector: 06}}
  - {id: 2.2.2, zh: 石油和天然气开采业, en: Oil and gas, where: {sector: 07}}
  - {id: 2.2.3, zh: 黑色金属矿采选业, en: Ferrous ores, where: {sector: 08}}
  - {id: 2.2.4, zh: 有色金属矿采选业, en: Non-ferrous ores, where: {sector: 09}}
  - {id: 2.2.5, zh: 非金属矿采选业, en: Non-metallic minerals, where: {sector: 10}}
  - {id: 2.2.6, zh: 开采专业及辅助性活动, en: Support services, where: {sector: 11}}
  - {id: 2.2.7, zh: 其他采矿业, en: Other mining, where: {sector: 12}}
  - id: 2.3
    zh: 制造业
    en: Manufacturing
    where: {sector: [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34,
                     35, 36, 37, 38, 39, 40, 41, 42, 43]}
    total: "[2.3.1]+…+[2.3.31]"
  - {id: 2.3.1, zh: 农副食品加工业, en: Farm produce processing, where: {sector: 13}}
  - {id: 2.3.2, zh: 食品制造业, en: Food, where: {sector: 14}}
  - {id: 2.3.3, zh: 酒、饮料和精制茶制造业, en: Drinks and tea, where: {sector: 15}}
  - {id: 2.3.4, zh: 烟草制品业, en: Tobacco, where: {sector: 16}}
  - {id: 2.3.5, zh: 纺织业, en: Textiles, where: {sector: 17}}
  - {id: 2.3.6, zh: 纺织服装、服饰业, en: Clothing, where: {sector: 18}}
  - {id: 2.3.7, zh: 皮革、毛皮、羽毛及其制品和制鞋业, en: "Leather, fur, feathers and shoes", where: {sector: 19}}
  - {id: 2.3.8, zh: 木材加工和木、竹、藤、棕、草制品业, en: "Wood, bamboo and straw products", where: {sector: 20}}
  - {id: 2.3.9, zh: 家具制造业, en: Furniture, where: {sector: 21}}
  - {id: 2.3.10, zh: 造纸和纸制品业, en: Paper, where: {sector: 22}}
  - {id: 2.3.11, zh: 印刷和记录媒介复制业, en: Printing and recorded media, where: {sector: 23}}
  - {id: 2.3.12, zh: 文教、工美、体育和娱乐用品制造业, en: "Cultural, craft, sports and leisure goods", where: {sector: 24}}
  - {id: 2.3.13, zh: 石油、煤炭及其他燃料加工业, en: "Petroleum, coal and other fuels", where: {sector: 25}}
  - {id: 2.3.14, zh: 化学原料和化学制品制造业, en: Chemicals, where: {sector: 26}}
  - {id: 2.3.15, zh: 医药制造业, en: Pharmaceuticals, where: {sector: 27}}
  - {id: 2.3.16, zh: 化学纤维制造业, en: Chemical fibres, where: {sector: 28}}
  - {id: 2.3.17, zh: 橡胶和塑料制品业, en: Rubber and plastics, where: {sector: 29}}
  - {id: 2.3.18, zh: 非金属矿物制品业, en: Non-metallic mineral products, where: {sector: 30}}
  - {id: 2.3.19, zh: 黑色金属冶炼和压延加工业, en: Ferrous metals, where: {sector: 31}}
  - {id: 2.3.20, zh: 有色金属冶炼和压延加工业, en: Non-ferrous metals, where: {sector: 32}}
  - {id: 2.3.21, zh: 金属制品业, en: Metal products, where: {sector: 33}}
  - {id: 2.3.22, zh: 通用设备制造业, en: General machinery, where: {sector: 34}}
  - {id: 2.3.23, zh: 专用设备制造业, en: Special machinery, where: {sector: 35}}
  - {id: 2.3.24, zh: 汽车制造业, en: Motor vehicles, where: {sector: 36}}
  - {id: 2.3.25, zh: 铁路、船舶、航空航天和其他运输设备制造业, en: "Rail, ship, aerospace and other transport equipment", where: {sector: 37}}
  - {id: 2.3.26, zh: 电气机械和器材制造业, en: Electrical machinery, where: {sector: 38}}
  - {id: 2.3.27, zh: 计算机、通信和其他电子设备制造业, en: "Computers, communications and electronics", where: {sector: 39}}
  - {id: 2.3.28, zh: 仪器仪表制造业, en: Instruments, where: {sector: 40}}
  - {id: 2.3.29, zh: 其他制造业, en: Other manufacturing, where: {sector: 41}}
  - {id: 2.3.30, zh: 废弃资源综合利用业, en: Recycling, where: {sector: 42}}
  - {id: 2.3.31, zh: 金属制品、机械和设备修理业, en: Repair of metal products and machinery, where: {sector: 43}}
  - id: 2.4
    zh: 电力、热力、燃气及水生产和供应业
    en: Utilities
    where: {sector: [44, 45, 46]}
    total: "[2.4.1]+[2.4.2]+[2.4.3]"
  - {id: 2.4.1, zh: 电力、热力生产和供应业, en: Power and heat, where: {sector: 44}}
  - {id: 2.4.2, zh: 燃气生产和供应业, en: Gas, where: {sector: 45}}
  - {id: 2.4.3, zh: 水的生产和供应业, en: Water, where: {sector: 46}}
  - id: 2.5
    zh: 建筑业
    en: Construction
    where: {sector: [47, 48, 49, 50]}
    total: "[2.5.1]+…+[2.5.4]"
  - {id: 2.5.1, zh: 房屋建筑业, en: Buildings, where: {sector: 47}}
  - {id: 2.5.2, zh: 土木工程建筑业, en: Civil engineering, where: {sector: 48}}
  - {id: 2.5.3, zh: 建筑安装业, en: Installation, where: {sector: 49}}
  - {id: 2.5.4, zh: 建筑装饰、装修和其他建筑业, en: Fitting out and other construction, where: {sector: 50}}
  - id: 2.6
    zh: 批发和零售业
    en: Wholesale and retail
    where: {sector: [51, 52]}
    total: "[2.6.1]+[2.6.2]"
  - {id: 2.6.1, zh: 批发业, en: Wholesale, where: {sector: 51}}
  - {id: 2.6.2, zh: 零售业, en: Retail, where: {sector: 52}}
  - id: 2.7
    zh: 交通运输、仓储和邮政业
    en: Transport, storage and post
    where: {sector: [53, 54, 55, 56, 57, 58, 59, 60]}
    total: "[2.7.1]+…+[2.7.8]"
  - {id: 2.7.1, zh: 铁路运输业, en: Rail, where: {sector: 53}}
  - {id: 2.7.2, zh: 道路运输业, en: Road, where: {sector: 54}}
  - {id: 2.7.3, zh: 水上运输业, en: Water, where: {sector: 55}}
  - {id: 2.7.4, zh: 航空运输业, en: Air, where: {sector: 56}}
  - {id: 2.7.5, zh: 管道运输业, en: Pipeline, where: {sector: 57}}
  - {id: 2.7.6, zh: 多式联运和运输代理业, en: Multimodal transport and forwarding, where: {sector: 58}}
  - {id: 2.7.7, zh: 装卸搬运和仓储业, en: Handling and storage, where: {sector: 59}}
  - {id: 2.7.8, zh: 邮政业, en: Post, where: {sector: 60}}
  - id: 2.8
    zh: 住宿和餐饮业
    en: Accommodation and catering
    where: {sector: [61, 62]}
    total: "[2.8.1]+[2.8.2]"
  - {id: 2.8.1, zh: 住宿业, en: Accommodation, where: {sector: 61}}
  - {id: 2.8.2, zh: 餐饮业, en: Catering, where: {sector: 62}}
  - id: 2.9
    zh: 信息传输、软件和信息技术服务业
    en: Information, software and IT services
    where: {sector: [63, 64, 65]}
    total: "[2.9.1]+[2.9.2]+[2.9.3]"
  - {id: 2.9.1, zh: 电信、广播电视和卫星传输服务, en: "Telecoms, broadcasting and satellite", where: {sector: 63}}
  - {id: 2.9.2, zh: 互联网和相关服务, en: Internet services, where: {sector: 64}}
  - {id: 2.9.3, zh: 软件和信息技术服务业, en: Software and IT services, where: {sector: 65}}
  - id: 2.10
    zh: 金融业
    en: Finance
    where: {sector: [66, 67, 68, 69]}
    total: "[2.10.1]+…+[2.10.4]"
  - {id: 2.10.1, zh: 货币金融服务, en: Monetary services, where: {sector: 66}}
  - {id: 2.10.2, zh: 资本市场服务, en: Capital markets, where: {sector: 67}}
  - {id: 2.10.3, zh: 保险业, en: Insurance, where: {sector: 68}}
  - {id: 2.10.4, zh: 其他金融业, en: Other finance, where: {sector: 69}}
  - id: 2.11
    zh: 房地产业
    en: Real estate
    where: {sector: [70]}
    total: "[2.11.1]"
  - {id: 2.11.1, zh: 房地产业, en: Real estate, where: {sector: 70}}
  - id: 2.12
    zh: 租赁和商务服务业
    en: Leasing and business services
    where: {sector: [71, 72]}
    total: "[2.12.1]+[2.12.2]"
  - {id: 2.12.1, zh: 租赁业, en: Leasing, where: {sector: 71}}
  - {id: 2.12.2, zh: 商务服务业, en: Business services, where: {sector: 72}}
  - id: 2.13
    zh: 科学研究和技术服务业
    en: Research and technical services
    where: {sector: [73, 74, 75]}
    total: "[2.13.1]+[2.13.2]+[2.13.3]"
  - {id: 2.13.1, zh: 研究和试验发展, en: Research and development, where: {sector: 73}}
  - {id: 2.13.2, zh: 专业技术服务业, en: Professional technical services, where: {sector: 74}}
  - {id: 2.13.3, zh: 科技推广和应用服务业, en: Technology promotion, where: {sector: 75}}
  - id: 2.14
    zh: 水利、环境和公共设施管理业
    en: Water, environment and public facilities
    where: {sector: [76, 77, 78, 79]}
    total: "[2.14.1]+…+[2.14.4]"
  - {id: 2.14.1, zh: 水利管理业, en: Water management, where: {sector: 76}}
  - {id: 2.14.2, zh: 生态保护和环境治理业, en: Ecology and environment, where: {sector: 77}}
  - {id: 2.14.3, zh: 公共设施管理业, en: Public facilities, where: {sector: 78}}
  - {id: 2.14.4, zh: 土地管理业, en: Land management, where: {sector: 79}}
  - id: 2.15
    zh: 居民服务、修理和其他服务业
    en: Household, repair and other services
    where: {sector: [80, 81, 82]}
    total: "[2.15.1]+[2.15.2]+[2.15.3]"
  - {id: 2.15.1, zh: 居民服务业, en: Household services, where: {sector: 80}}
  - {id: 2.15.2, zh: 机动车、电子产品和日用产品修理业, en: "Repair of vehicles, electronics and goods", where: {sector: 81}}
  - {id: 2.15.3, zh: 其他服务业, en: Other services, where: {sector: 82}}
  - id: 2.16
    zh: 教育
    en: Education
    where: {sector: [83]}
    total: "[2.16.1]"
  - {id: 2.16.1, zh: 教育, en: Education, where: {sector: 83}}
  - id: 2.17
    zh: 卫生和社会工作
    en: Health and social work
    where: {sector: [84, 85]}
    total: "[2.17.1]+[2.17.2]"
  - {id: 2.17.1, zh: 卫生, en: Health, where: {sector: 84}}
  - {id: 2.17.2, zh: 社会工作, en: Social work, where: {sector: 85}}
  - id: 2.18
    zh: 文化、体育和娱乐业
    en: Culture, sport and entertainment
    where: {sector: [86, 87, 88, 89, 90]}
    total: "[2.18.1]+…+[2.18.5]"
  - {id: 2.18.1, zh: 新闻和出版业, en: News and publishing, where: {sector: 86}}
  - {id: 2.18.2, zh: 广播、电视、电影和录音制作业, en: "Radio, television, film and recording", where: {sector: 87}}
  - {id: 2.18.3, zh: 文化艺术业, en: Culture and arts, where: {sector: 88}}
  - {id: 2.18.4, zh: 体育, en: Sport, where: {sector: 89}}
  - {id: 2.18.5, zh: 娱乐业, en: Entertainment, where: {sector: 90}}
  - id: 2.19
    zh: 公共管理、社会保障和社会组织
    en: Public administration and social organisations
    where: {sector: [91, 92, 93, 94, 95, 96]}
    total: "[2.19.1]+…+[2.19.6]"
  - {id: 2.19.1, zh: 中国共产党机关, en: Communist Party organs, where: {sector: 91}}
  - {id: 2.19.2, zh: 国家机构, en: State organs, where: {sector: 92}}
  - {id: 2.19.3, zh: 人民政协、民主党派, en: Consultative conferences and democratic parties, where: {sector: 93}}
  - {id: 2.19.4, zh: 社会保障, en: Social security, where: {sector: 94}}
  - {id: 2.19.5, zh: 群众团体、社会团体和其他成员组织, en: Membership organisations, where: {sector: 95}}
  - {id: 2.19.6, zh: 基层群众自治组织及其他组织, en: Community self-government, where: {sector: 96}}
  - id: 2.20
    zh: 国际组织
    en: International organisations
    where: {sector: [97]}
    total: "[2.20.1]"
  - {id: 2.20.1, zh: 国际组织, en: International organisations, where: {sector: 97}}
  - id: 2.21
    zh: 个人贷款（不含个人经营性贷款）
    en: Consumer loans
    definition: loans.consumer
    where: {region: domestic, is_consumer: true}
    total: "[2.21.1]+…+[2.21.5]"
  - {id: 2.21.1, zh: 信用卡, en: Credit cards, definition: loans.consumer, where: {sector: credit_card}}
  - {id: 2.21.1.1, zh: 其中：DSR≤30%, en: Of which DSR ≤ 30%, definition: loans.card_dsr, source: none}
  - {id: 2.21.1.2, zh: 30%<DSR≤50%, en: 30% < DSR ≤ 50%, definition: loans.card_dsr, source: none}
  - {id: 2.21.1.3, zh: DSR>50%, en: DSR > 50%, definition: loans.card_dsr, source: none}
  - {id: 2.21.2, zh: 汽车, en: Car loans, definition: loans.consumer, where: {sector: auto}}
  - {id: 2.21.3, zh: 住房按揭贷款, en: Home mortgages, definition: loans.consumer, where: {sector: mortgage}}
  - {id: 2.21.4, zh: 助学贷款, en: Student loans, definition: loans.consumer, where: {sector: student}}
  - {id: 2.21.5, zh: 其他, en: Other, definition: loans.consumer, where: {sector: other_consumer}}
  - {id: 2.22, zh: 买断式转贴现, en: Bills rediscounted outright, definition: loans.bought, where: {sector: rediscount}}
  - {id: 2.23, zh: 买断其他票据类资产, en: Other paper bought outright, definition: loans.bought, where: {sector: bought_paper}}
  - {id: 3, zh: 对境外贷款, en: Overseas loans, definition: loans.region, where: {region: overseas}}
  - {zh: 附注项目, en: Memo items}
  - {id: 7, zh: 个人经营性贷款, en: Personal business loans, definition: loans.personal_business, where: {product: personal_business}}
  - {id: 4, zh: 逾期贷款, en: Overdue loans, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 0}},
     total: "[4.1]+…+[4.7]"}
  - {id: 4.1, zh: 逾期30天以内的贷款, en: Up to 30 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 0, up_to: 30}}}
  - {id: 4.2, zh: 逾期31天到60天贷款, en: 31 to 60 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 30, up_to: 60}}}
  - {id: 4.3, zh: 逾期61天到90天贷款, en: 61 to 90 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 60, up_to: 90}}}
  - {id: 4.4, zh: 逾期91天到180天贷款, en: 91 to 180 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 90, up_to: 180}}}
  - {id: 4.5, zh: 逾期181天到270天贷款, en: 181 to 270 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 180, up_to: 270}}}
  - {id: 4.6, zh: 逾期271天到360天贷款, en: 271 to 360 days, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 270, up_to: 360}}}
  - {id: 4.7, zh: 逾期361天以上贷款, en: 361 days or more, definition: loans.overdue, measure: sum(overdue_amount), where: {days_overdue: {over: 360}}}
  - {zh: 5 重组贷款, en: 5 Restructured loans}
  - {id: 5.1, zh: 年初重组贷款, en: At the start of the year, definition: loans.restructured, source: none}
  - {id: 5.2, zh: 加：期间新重组方案, en: Plus newly restructured, definition: loans.restructured, source: none}
  - {id: 5.3, zh: 减：不再认定为重组贷款, en: Less no longer counted, definition: loans.restructured, source: none}
  - {id: 5.4, zh: 减：收回现金、以物抵债、核销、其他, en: Less recovered or written off, definition: loans.restructured, source: none}
  - {id: 5.5, zh: 期末重组贷款, en: At the end of the period, definition: loans.restructured, source: none,
     cells: {E: {total: "[5.1]+[5.2]-[5.3]-[5.4]"}}}
  - {id: 5.5.1, zh: 其中：逾期超过90天, en: Of which over 90 days overdue, definition: loans.restructured, source: none}
  - id: 5.6
    zh: 多次重组后未计入不良贷款的余额
    en: Restructured again and still performing
    definition: loans.restructured
    source: none
    columns: [B, C, D]
  - {id: 6, zh: 展期贷款, en: Extended loans, definition: loans.extended, where: {is_extended: true}}
  - {id: 8, zh: 并购贷款, en: Merger loans, definition: loans.merger, where: {is_merger: true}}
  - {id: 8.1, zh: 其中：境外并购贷款, en: Of which overseas, definition: loans.merger, where: {is_merger: true, merger_target: overseas}}
