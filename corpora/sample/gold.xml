<!-- Written and labelled by a language model: a sample of the format, not a benchmark. -->
<DOC>
<TEXT id="my-weekend-1">
上个周末天气很好，我和同屋一起去郊区爬山。
</TEXT>
<CORRECTION>
上个周末天气很好，我和同屋一起去郊区爬山。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-weekend-2">
我们早上七点就出发了，比平时早得多。
</TEXT>
<CORRECTION>
我们早上七点就出发了，比平时早得多。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-weekend-3">
我们见面在学校门口，然后坐了两个小时的公共汽车。
</TEXT>
<CORRECTION>
我们在学校门口见面，然后坐了两个小时的公共汽车。
</CORRECTION>
<ERROR start_off="3" end_off="9" type="W" answer="在学校门口见面"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-4">
车上的人很多，我们只好一直站着。
</TEXT>
<CORRECTION>
车上的人很多，我们只好一直站着。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-weekend-5">
那座山比我想象的很高。
</TEXT>
<CORRECTION>
那座山比我想象的高。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-6">
爬到一半的时候，我已经累的走不动了。
</TEXT>
<CORRECTION>
爬到一半的时候，我已经累得走不动了。
</CORRECTION>
<ERROR start_off="13" end_off="13" type="S" answer="得"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-7">
同屋他的水给了我，还鼓励我不要放弃。
</TEXT>
<CORRECTION>
同屋把他的水给了我，还鼓励我不要放弃。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="M" answer="把"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-8">
中午我们终于到了山顶。
</TEXT>
<CORRECTION>
中午我们终于到了山顶。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-weekend-9">
从上面看下去，风景是非常漂亮。
</TEXT>
<CORRECTION>
从上面看下去，风景非常漂亮。
</CORRECTION>
<ERROR start_off="10" end_off="10" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-10">
我们在那儿做了很多照片。
</TEXT>
<CORRECTION>
我们在那儿拍了很多照片。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="S" answer="拍"></ERROR>
</DOC>
<DOC>
<TEXT id="my-weekend-11">
回到宿舍以后，我马上就睡着了。
</TEXT>
<CORRECTION>
回到宿舍以后，我马上就睡着了。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-weekend-12">
虽然很累，但是我觉得这个周末过得很有意思。
</TEXT>
<CORRECTION>
虽然很累，但是我觉得这个周末过得很有意思。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="learning-chinese-1">
我是三年前开始学习汉语的。
</TEXT>
<CORRECTION>
我是三年前开始学习汉语的。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="learning-chinese-2">
那时候我中国的历史很感兴趣，所以在大学选了汉语课。
</TEXT>
<CORRECTION>
那时候我对中国的历史很感兴趣，所以在大学选了汉语课。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="对"></ERROR>
</DOC>
<DOC>
<TEXT id="learning-chinese-3">
刚开始的时候，我觉得声调特别难。
</TEXT>
<CORRECTION>
刚开始的时候，我觉得声调特别难。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="learning-chinese-4">
我说的话，中国人常常听不懂了。
</TEXT>
<CORRECTION>
我说的话，中国人常常听不懂。
</CORRECTION>
<ERROR start_off="14" end_off="14" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="learning-chinese-5">
为了提高自己的口语水平，我每天练习跟中国朋友。
</TEXT>
<CORRECTION>
为了提高自己的口语水平，我每天跟中国朋友练习。
</CORRECTION>
<ERROR start_off="16" end_off="22" type="W" answer="跟中国朋友练习"></ERROR>
</DOC>
<DOC>
<TEXT id="learning-chinese-6">
他们总是很耐心的纠正我的发音。
</TEXT>
<CORRECTION>
他们总是很耐心地纠正我的发音。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="S" answer="地"></ERROR>
</DOC>
<DOC>
<TEXT id="learning-chinese-7">
我也喜欢看中国电影，因为这样可以学到很多课本上没有的词。
</TEXT>
<CORRECTION>
我也喜欢看中国电影，因为这样可以学到很多课本上没有的词。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="learning-chinese-8">
去年我参加了学校的演讲比赛，得了第三名。
</TEXT>
<CORRECTION>
去年我参加了学校的演讲比赛，得了第三名。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="learning-chinese-9">
现在我的汉语水平增加了不少，可是写汉字还是很慢。
</TEXT>
<CORRECTION>
现在我的汉语水平提高了不少，可是写汉字还是很慢。
</CORRECTION>
<ERROR start_off="9" end_off="10" type="S" answer="提高"></ERROR>
</DOC>
<DOC>
<TEXT id="learning-chinese-10">
我希望毕业以后能找到一件跟汉语有关的工作。
</TEXT>
<CORRECTION>
我希望毕业以后能找到一份跟汉语有关的工作。
</CORRECTION>
<ERROR start_off="12" end_off="12" type="S" answer="份"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-1">
我的家乡是一个海边的小城市。
</TEXT>
<CORRECTION>
我的家乡是一个海边的小城市。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-hometown-2">
那里的人口不多，生活也不太紧张。
</TEXT>
<CORRECTION>
那里的人口不多，生活也不太紧张。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-hometown-3">
我那里生活了十八年，对每一条街都很熟悉。
</TEXT>
<CORRECTION>
我在那里生活了十八年，对每一条街都很熟悉。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="M" answer="在"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-4">
家乡的夏天没有北京很热，冬天也很少下雪。
</TEXT>
<CORRECTION>
家乡的夏天没有北京热，冬天也很少下雪。
</CORRECTION>
<ERROR start_off="10" end_off="10" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-5">
每年七月，从很多外国游客来我们那儿旅游。
</TEXT>
<CORRECTION>
每年七月，很多外国游客来我们那儿旅游。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-6">
他们最喜欢在海里游泳，或者坐船去附近的小岛。
</TEXT>
<CORRECTION>
他们最喜欢在海里游泳，或者坐船去附近的小岛。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-hometown-7">
我们那儿的海鲜又新鲜又便宜。
</TEXT>
<CORRECTION>
我们那儿的海鲜又新鲜又便宜。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="my-hometown-8">
小时候，我常常去钓鱼跟爷爷一起。
</TEXT>
<CORRECTION>
小时候，我常常跟爷爷一起去钓鱼。
</CORRECTION>
<ERROR start_off="8" end_off="15" type="W" answer="跟爷爷一起去钓鱼"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-9">
最近几年，家乡发展了很大的变化。
</TEXT>
<CORRECTION>
最近几年，家乡发生了很大的变化。
</CORRECTION>
<ERROR start_off="8" end_off="9" type="S" answer="发生"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-10">
高楼越来越很多，海水却没有以前那么干净了。
</TEXT>
<CORRECTION>
高楼越来越多，海水却没有以前那么干净了。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-11">
我觉得我们应该好好保持环境。
</TEXT>
<CORRECTION>
我觉得我们应该好好保护环境。
</CORRECTION>
<ERROR start_off="10" end_off="11" type="S" answer="保护"></ERROR>
</DOC>
<DOC>
<TEXT id="my-hometown-12">
如果你有机会，欢迎你来我的家乡看看。
</TEXT>
<CORRECTION>
如果你有机会，欢迎你来我的家乡看看。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-1">
现在几乎每个人都有手机。
</TEXT>
<CORRECTION>
现在几乎每个人都有手机。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-2">
随着科技的发展，手机的功能越来越多了。
</TEXT>
<CORRECTION>
随着科技的发展，手机的功能越来越多了。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-3">
我们不但可以用它打电话，但是可以用它买东西、查地图。
</TEXT>
<CORRECTION>
我们不但可以用它打电话，而且可以用它买东西、查地图。
</CORRECTION>
<ERROR start_off="13" end_off="14" type="S" answer="而且"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-4">
对留学生说，手机是跟家人联系的重要工具。
</TEXT>
<CORRECTION>
对留学生来说，手机是跟家人联系的重要工具。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="来"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-5">
可是，手机也给我们拿来了一些问题。
</TEXT>
<CORRECTION>
可是，手机也给我们带来了一些问题。
</CORRECTION>
<ERROR start_off="10" end_off="11" type="S" answer="带来"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-6">
有的人吃饭的时候一直看手机，不跟旁边的人说话。
</TEXT>
<CORRECTION>
有的人吃饭的时候一直看手机，不跟旁边的人说话。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-7">
长时间看手机眼睛不好。
</TEXT>
<CORRECTION>
长时间看手机对眼睛不好。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="M" answer="对"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-8">
我弟弟每天三个小时玩游戏，所以他的成绩下降了。
</TEXT>
<CORRECTION>
我弟弟每天玩三个小时游戏，所以他的成绩下降了。
</CORRECTION>
<ERROR start_off="6" end_off="10" type="W" answer="玩三个小时"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-9">
父母为这件事很着急。
</TEXT>
<CORRECTION>
父母为这件事很着急。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-10">
我认为手机本身没有错，关键是我们怎么使用它。
</TEXT>
<CORRECTION>
我认为手机本身没有错，关键是我们怎么使用它。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="mobile-phones-11">
从上个月开始，我睡觉以前不在看手机了。
</TEXT>
<CORRECTION>
从上个月开始，我睡觉以前不再看手机了。
</CORRECTION>
<ERROR start_off="14" end_off="14" type="S" answer="再"></ERROR>
</DOC>
<DOC>
<TEXT id="mobile-phones-12">
现在我睡得比以前好多了。
</TEXT>
<CORRECTION>
现在我睡得比以前好多了。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-1">
亲爱的妈妈：
</TEXT>
<CORRECTION>
亲爱的妈妈：
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-2">
您最近身体好吗？
</TEXT>
<CORRECTION>
您最近身体好吗？
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-3">
我来中国已经三个月了，一直没有给您写信，真对不起。
</TEXT>
<CORRECTION>
我来中国已经三个月了，一直没有给您写信，真对不起。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-4">
我现在已经习惯了这里的生活。
</TEXT>
<CORRECTION>
我现在已经习惯了这里的生活。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-5">
我每天六点半起床了，八点去教室上课。
</TEXT>
<CORRECTION>
我每天六点半起床，八点去教室上课。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-6">
老师们都对我很好，同学们也常常帮忙我。
</TEXT>
<CORRECTION>
老师们都对我很好，同学们也常常帮助我。
</CORRECTION>
<ERROR start_off="16" end_off="17" type="S" answer="帮助"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-7">
食堂的菜有点儿辣，不过很好吃。
</TEXT>
<CORRECTION>
食堂的菜有点儿辣，不过很好吃。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-8">
上个星期我感冒了，不去上课。
</TEXT>
<CORRECTION>
上个星期我感冒了，没去上课。
</CORRECTION>
<ERROR start_off="10" end_off="10" type="S" answer="没"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-9">
吃了药以后，现在已经好了，请您不要担心。
</TEXT>
<CORRECTION>
吃了药以后，现在已经好了，请您不要担心。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-10">
昨天我给您买了一张红色的围巾。
</TEXT>
<CORRECTION>
昨天我给您买了一条红色的围巾。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="S" answer="条"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-11">
我打算明天它寄给您。
</TEXT>
<CORRECTION>
我打算明天把它寄给您。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="把"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-12">
我回国在一月，到时候我给您做中国菜。
</TEXT>
<CORRECTION>
我在一月回国，到时候我给您做中国菜。
</CORRECTION>
<ERROR start_off="2" end_off="6" type="W" answer="在一月回国"></ERROR>
</DOC>
<DOC>
<TEXT id="a-letter-home-13">
天气越来越冷了，您一定要多穿衣服。
</TEXT>
<CORRECTION>
天气越来越冷了，您一定要多穿衣服。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="a-letter-home-14">
祝您身体健康！
</TEXT>
<CORRECTION>
祝您身体健康！
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-1">
我來臺灣以後，常常聽同學說夜市很好玩。
</TEXT>
<CORRECTION>
我來臺灣以後，常常聽同學說夜市很好玩。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-2">
上個星期六，我終於有機會去了。
</TEXT>
<CORRECTION>
上個星期六，我終於有機會去了。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-3">
我去夜市跟兩個同學，我們是坐捷運去的。
</TEXT>
<CORRECTION>
我跟兩個同學去夜市，我們是坐捷運去的。
</CORRECTION>
<ERROR start_off="2" end_off="9" type="W" answer="跟兩個同學去夜市"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-4">
夜市裡的人是非常多，到處都是香味。
</TEXT>
<CORRECTION>
夜市裡的人非常多，到處都是香味。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-5">
我們先買了三個珍珠奶茶，一邊喝一邊逛。
</TEXT>
<CORRECTION>
我們先買了三杯珍珠奶茶，一邊喝一邊逛。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="S" answer="杯"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-6">
同學請我吃臭豆腐，可是我不敢吃。
</TEXT>
<CORRECTION>
同學請我吃臭豆腐，可是我不敢吃。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-7">
他說：「聞起來很臭，吃起來很香。」
</TEXT>
<CORRECTION>
他說：「聞起來很臭，吃起來很香。」
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-8">
我試了一口，發明真的很好吃。
</TEXT>
<CORRECTION>
我試了一口，發現真的很好吃。
</CORRECTION>
<ERROR start_off="7" end_off="8" type="S" answer="發現"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-9">
老闆說話說很快，我只聽懂了一半。
</TEXT>
<CORRECTION>
老闆說話說得很快，我只聽懂了一半。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="得"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-10">
我們玩到晚上十一點才回家了。
</TEXT>
<CORRECTION>
我們玩到晚上十一點才回家。
</CORRECTION>
<ERROR start_off="13" end_off="13" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="night-market-11">
這是我在臺灣最開心的一天。
</TEXT>
<CORRECTION>
這是我在臺灣最開心的一天。
</CORRECTION>
</DOC>
<DOC>
<TEXT id="night-market-12">
下次我的家人來看我的時候，我一定要帶他們去。
</TEXT>
<CORRECTION>
下次我的家人來看我的時候，我一定要帶他們去。
</CORRECTION>
</DOC>
