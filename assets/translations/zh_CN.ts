<?xml version='1.0' encoding='utf-8'?>
<TS version="2.1" language="zh_CN">
  <context>
    <name>workstation</name>
    <message>
      <source> Select them, and press Accept or Reject.</source>
      <translation>选中后按“接受”或“拒绝”。</translation>
    </message>
    <message>
      <source> s</source>
      <translation> 秒</translation>
    </message>
    <message>
      <source>&amp;Audience</source>
      <translation>听众(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Correct</source>
      <translation>修改(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Session</source>
      <translation>会议(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>A domain file</source>
      <translation>领域文件</translation>
    </message>
    <message>
      <source>A domain fits the translator to a field or a speaker. Choose it on the Set-up page.</source>
      <translation>领域让翻译模型适应某个专业或某位发言人。请在“会前设置”页选用。</translation>
    </message>
    <message>
      <source>A folder of recordings, each beside a table of its sentences</source>
      <translation>存放录音的文件夹，每段录音配一张句子表</translation>
    </message>
    <message>
      <source>A glossary can be deleted when the session has stopped.</source>
      <translation>会议停止后才能删除术语表。</translation>
    </message>
    <message>
      <source>A glossary in use can be renamed when the session has stopped.</source>
      <translation>会议停止后才能重命名正在使用的术语表。</translation>
    </message>
    <message>
      <source>A llama.cpp or Ollama server on this computer translates again when you polish. Hy-MT2 is recommended.</source>
      <translation>润色时由本机的 llama.cpp 或 Ollama 服务器重新翻译。推荐 Hy-MT2。</translation>
    </message>
    <message>
      <source>A model's file</source>
      <translation>模型文件</translation>
    </message>
    <message>
      <source>A model's folder</source>
      <translation>模型文件夹</translation>
    </message>
    <message>
      <source>A name for these choices</source>
      <translation>为这组设置命名</translation>
    </message>
    <message>
      <source>A paraphrase model, which rewrites machine translations</source>
      <translation>复述模型，用于改写机器译文</translation>
    </message>
    <message>
      <source>A portrait can be removed once the session has stopped.</source>
      <translation>会议停止后才能移除肖像。</translation>
    </message>
    <message>
      <source>A portrait whose subject has agreed to this use</source>
      <translation>选择已获本人同意使用的肖像</translation>
    </message>
    <message>
      <source>A sample, or type your own</source>
      <translation>使用示例，或自行输入</translation>
    </message>
    <message>
      <source>A session file</source>
      <translation>会议文件</translation>
    </message>
    <message>
      <source>A session is running. Test when it has ended.</source>
      <translation>会话正在进行，请在结束后再测试。</translation>
    </message>
    <message>
      <source>A session is running. What was heard will be finished and saved.</source>
      <translation>会议仍在进行。已听到的内容会处理完并保存。</translation>
    </message>
    <message>
      <source>Accept</source>
      <translation>接受</translation>
    </message>
    <message>
      <source>Accept the ticked</source>
      <translation>采用已勾选的</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Add a file…</source>
      <translation>添加文件…</translation>
    </message>
    <message>
      <source>Add a folder…</source>
      <translation>添加文件夹…</translation>
    </message>
    <message>
      <source>Add a portrait…</source>
      <translation>添加肖像…</translation>
    </message>
    <message>
      <source>Add a session file…</source>
      <translation>添加会议文件…</translation>
    </message>
    <message>
      <source>Add files…</source>
      <translation>添加文件…</translation>
    </message>
    <message>
      <source>Add the parallel text to train on.</source>
      <translation>请添加用于训练的平行文本。</translation>
    </message>
    <message>
      <source>Added</source>
      <translation>已添加</translation>
    </message>
    <message>
      <source>Added as session {id}.</source>
      <translation>已添加为会议 {id}。</translation>
    </message>
    <message>
      <source>Added to this meeting's glossary ({key} to change it):</source>
      <translation>已加入本场会议的术语表（按 {key} 修改）：</translation>
    </message>
    <message>
      <source>Adding</source>
      <translation>正在添加</translation>
    </message>
    <message>
      <source>Address</source>
      <translation>地址</translation>
    </message>
    <message>
      <source>All</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>All but cues</source>
      <translation>提示除外</translation>
    </message>
    <message>
      <source>All but recognition</source>
      <translation>识别除外</translation>
    </message>
    <message>
      <source>All but translation</source>
      <translation>翻译除外</translation>
    </message>
    <message>
      <source>Allow list</source>
      <translation>放行名单</translation>
    </message>
    <message>
      <source>Also record</source>
      <translation>同时录制</translation>
    </message>
    <message>
      <source>Another job is running. Pause it first.</source>
      <translation>另一项任务正在运行，请先暂停。</translation>
    </message>
    <message>
      <source>As the server names it</source>
      <translation>服务器上的模型名</translation>
    </message>
    <message>
      <source>As ticked above</source>
      <translation>按上方勾选</translation>
    </message>
    <message>
      <source>At speaking pace</source>
      <translation>按说话速度</translation>
    </message>
    <message>
      <source>Audience</source>
      <translation>听众</translation>
    </message>
    <message>
      <source>Background</source>
      <translation>背景</translation>
    </message>
    <message>
      <source>Background colour</source>
      <translation>背景颜色</translation>
    </message>
    <message>
      <source>Background opacity (%)</source>
      <translation>背景不透明度（%）</translation>
    </message>
    <message>
      <source>Basis</source>
      <translation>依据</translation>
    </message>
    <message>
      <source>Blank the captions</source>
      <translation>隐藏字幕</translation>
    </message>
    <message>
      <source>Block list</source>
      <translation>拦截名单</translation>
    </message>
    <message>
      <source>Blue, for keying</source>
      <translation>蓝幕（抠像用）</translation>
    </message>
    <message>
      <source>Boothmate</source>
      <translation>搭档</translation>
    </message>
    <message>
      <source>Boothmate: {note}</source>
      <translation>搭档：{note}</translation>
    </message>
    <message>
      <source>Both</source>
      <translation>双语</translation>
    </message>
    <message>
      <source>Both languages</source>
      <translation>双语</translation>
    </message>
    <message>
      <source>Both ways</source>
      <translation>双向</translation>
    </message>
    <message>
      <source>Build</source>
      <translation>构建</translation>
    </message>
    <message>
      <source>Building</source>
      <translation>正在构建</translation>
    </message>
    <message>
      <source>By chance?</source>
      <translation>是否偶然</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancel the voice's echo once one is heard</source>
      <translation>检测到语音回声后将其消除</translation>
    </message>
    <message>
      <source>Candidate terms</source>
      <translation>候选术语</translation>
    </message>
    <message>
      <source>Caption window</source>
      <translation>字幕窗口</translation>
    </message>
    <message>
      <source>Captions</source>
      <translation>字幕</translation>
    </message>
    <message>
      <source>Captions and phones</source>
      <translation>字幕与手机</translation>
    </message>
    <message>
      <source>Captions blank</source>
      <translation>字幕已隐藏</translation>
    </message>
    <message>
      <source>Captions on a transparent page. Add it as a Browser source.</source>
      <translation>透明背景的字幕页面，请在 OBS 中添加为“浏览器”来源。</translation>
    </message>
    <message>
      <source>Changed</source>
      <translation>已更改</translation>
    </message>
    <message>
      <source>Check what each column is</source>
      <translation>请核对各列的内容</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>中文</translation>
    </message>
    <message>
      <source>Chinese aliases</source>
      <translation>中文别名</translation>
    </message>
    <message>
      <source>Chinese term</source>
      <translation>中文术语</translation>
    </message>
    <message>
      <source>Chinese throughout</source>
      <translation>全部用中文</translation>
    </message>
    <message>
      <source>Chinese → English</source>
      <translation>中文 → 英文</translation>
    </message>
    <message>
      <source>Chinese, English, pinyin or initials</source>
      <translation>中文、英文、拼音或首字母</translation>
    </message>
    <message>
      <source>Choose a saved profile</source>
      <translation>选择已保存的方案</translation>
    </message>
    <message>
      <source>Choose an audio or video file</source>
      <translation>选择音频或视频文件</translation>
    </message>
    <message>
      <source>Choose the folder of talks, and where to save the results.</source>
      <translation>请选择讲话所在的文件夹和结果的保存位置。</translation>
    </message>
    <message>
      <source>Choose your headphones first.</source>
      <translation>请先选择耳机。</translation>
    </message>
    <message>
      <source>Choose your headphones on the Set-up page first.</source>
      <translation>请先在“会前设置”页选择耳机。</translation>
    </message>
    <message>
      <source>Choose…</source>
      <translation>选择…</translation>
    </message>
    <message>
      <source>Clipping: turn it down</source>
      <translation>削波：请调低音量</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close the pages that use this link, and make a new one</source>
      <translation>关闭使用此链接的页面，并生成新链接</translation>
    </message>
    <message>
      <source>Column {number}</source>
      <translation>第 {number} 列</translation>
    </message>
    <message>
      <source>Combination</source>
      <translation>系统融合</translation>
    </message>
    <message>
      <source>Conflict</source>
      <translation>冲突</translation>
    </message>
    <message>
      <source>Content safety</source>
      <translation>内容安全</translation>
    </message>
    <message>
      <source>Context</source>
      <translation>上下文</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy of {name}</source>
      <translation>{name} 的副本</translation>
    </message>
    <message>
      <source>Corrected sessions</source>
      <translation>已校对的会话</translation>
    </message>
    <message>
      <source>Cues</source>
      <translation>提示</translation>
    </message>
    <message>
      <source>Cues only</source>
      <translation>仅提示</translation>
    </message>
    <message>
      <source>Dark or light</source>
      <translation>深色或浅色</translation>
    </message>
    <message>
      <source>Deadline for a sentence</source>
      <translation>每句时限</translation>
    </message>
    <message>
      <source>Default microphone</source>
      <translation>默认麦克风</translation>
    </message>
    <message>
      <source>Delay</source>
      <translation>延时</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete for good…</source>
      <translation>永久删除…</translation>
    </message>
    <message>
      <source>Delete or restore</source>
      <translation>删除或恢复</translation>
    </message>
    <message>
      <source>Delete the domain {name} for good?</source>
      <translation>要永久删除领域 {name} 吗？</translation>
    </message>
    <message>
      <source>Delete {titles}, with text and audio, for good?</source>
      <translation>永久删除 {titles} 及其文字和录音？</translation>
    </message>
    <message>
      <source>Delete “{name}” for good?</source>
      <translation>永久删除“{name}”？</translation>
    </message>
    <message>
      <source>Deleted.</source>
      <translation>已删除。</translation>
    </message>
    <message>
      <source>Deleting</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Details</source>
      <translation>详情</translation>
    </message>
    <message>
      <source>Direction</source>
      <translation>方向</translation>
    </message>
    <message>
      <source>Discard the paused run</source>
      <translation>放弃暂停的训练</translation>
    </message>
    <message>
      <source>Discard the run {name} and its training so far?</source>
      <translation>要放弃 {name} 及其已完成的训练吗？</translation>
    </message>
    <message>
      <source>Display</source>
      <translation>显示器</translation>
    </message>
    <message>
      <source>Do not translate</source>
      <translation>不翻译</translation>
    </message>
    <message>
      <source>Domain</source>
      <translation>领域</translation>
    </message>
    <message>
      <source>Domains</source>
      <translation>领域</translation>
    </message>
    <message>
      <source>Done</source>
      <translation>完成</translation>
    </message>
    <message>
      <source>Done again: {action}</source>
      <translation>已重做：{action}</translation>
    </message>
    <message>
      <source>Down</source>
      <translation>下移</translation>
    </message>
    <message>
      <source>Download the face models (36 MB)</source>
      <translation>下载人脸模型（36 MB）</translation>
    </message>
    <message>
      <source>Download the ticked models</source>
      <translation>下载勾选的模型</translation>
    </message>
    <message>
      <source>Downloading</source>
      <translation>正在下载</translation>
    </message>
    <message>
      <source>Draft translation</source>
      <translation>译文初稿</translation>
    </message>
    <message>
      <source>Drafted by</source>
      <translation>初稿来源</translation>
    </message>
    <message>
      <source>Drafting translations</source>
      <translation>正在生成译文初稿</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>重复</translation>
    </message>
    <message>
      <source>Duplicates and conflicts</source>
      <translation>重复与冲突</translation>
    </message>
    <message>
      <source>Duplicates merged: {count}.</source>
      <translation>已合并重复词条：{count}。</translation>
    </message>
    <message>
      <source>During meetings too, for 1.5 s at most</source>
      <translation>会议中也使用，最多等 1.5 秒</translation>
    </message>
    <message>
      <source>Each test makes a folder of its own here</source>
      <translation>每次测试会在此新建一个文件夹</translation>
    </message>
    <message>
      <source>Edits {value}</source>
      <translation>修改 {value} 次</translation>
    </message>
    <message>
      <source>Either, automatically</source>
      <translation>自动识别方向</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英文</translation>
    </message>
    <message>
      <source>English aliases</source>
      <translation>英文别名</translation>
    </message>
    <message>
      <source>English term</source>
      <translation>英文术语</translation>
    </message>
    <message>
      <source>English throughout</source>
      <translation>全部用英文</translation>
    </message>
    <message>
      <source>English → Chinese</source>
      <translation>英文 → 中文</translation>
    </message>
    <message>
      <source>Ensemble</source>
      <translation>集成解码</translation>
    </message>
    <message>
      <source>Ensemble (not live)</source>
      <translation>集成解码（现场不用）</translation>
    </message>
    <message>
      <source>Entries</source>
      <translation>词条</translation>
    </message>
    <message>
      <source>Entries: {count:,}</source>
      <translation>词条：{count:,}</translation>
    </message>
    <message>
      <source>Entry</source>
      <translation>词条</translation>
    </message>
    <message>
      <source>Erasure {value:.2f}</source>
      <translation>擦除率 {value:.2f}</translation>
    </message>
    <message>
      <source>Everyone</source>
      <translation>所有人</translation>
    </message>
    <message>
      <source>Everything</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Everything is saved again.</source>
      <translation>全部内容已重新保存。</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export the revision history…</source>
      <translation>导出修订记录…</translation>
    </message>
    <message>
      <source>Export to</source>
      <translation>导出到</translation>
    </message>
    <message>
      <source>Export: the file will hold the client's sentences</source>
      <translation>导出：文件将含有客户的句子</translation>
    </message>
    <message>
      <source>Exported. The file holds the client's sentences ({count} pairs), readable by anyone. Share it only with those who may read them.</source>
      <translation>已导出。文件中含有客户的句子（{count} 对），任何人都能读取。请只交给有权阅读的人。</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>正在导出</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Figure</source>
      <translation>指标</translation>
    </message>
    <message>
      <source>File…</source>
      <translation>文件…</translation>
    </message>
    <message>
      <source>Find</source>
      <translation>查找</translation>
    </message>
    <message>
      <source>Find next</source>
      <translation>查找下一个</translation>
    </message>
    <message>
      <source>Find terms in documents…</source>
      <translation>从文档提取术语…</translation>
    </message>
    <message>
      <source>Find terms in it instead</source>
      <translation>改为从中提取术语</translation>
    </message>
    <message>
      <source>Finding</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Finding a face needs MediaPipe's models. The picture stays on this laptop.</source>
      <translation>查找人脸需要 MediaPipe 的模型。照片只保存在本机。</translation>
    </message>
    <message>
      <source>Finding the face</source>
      <translation>正在查找人脸</translation>
    </message>
    <message>
      <source>Findings: {count:,}</source>
      <translation>问题：{count:,}</translation>
    </message>
    <message>
      <source>Fine-tune</source>
      <translation>微调</translation>
    </message>
    <message>
      <source>Fine-tuning</source>
      <translation>正在微调</translation>
    </message>
    <message>
      <source>Finishing…</source>
      <translation>正在收尾…</translation>
    </message>
    <message>
      <source>Fit again</source>
      <translation>重新适配</translation>
    </message>
    <message>
      <source>Fitting</source>
      <translation>正在适配</translation>
    </message>
    <message>
      <source>Fix a word of the source</source>
      <translation>改原文中的一个词</translation>
    </message>
    <message>
      <source>Fix a word of the translation</source>
      <translation>改译文中的一个词</translation>
    </message>
    <message>
      <source>Flag checked</source>
      <translation>已核对标记</translation>
    </message>
    <message>
      <source>Flags that nobody has resolved: {count}</source>
      <translation>尚未处理的标记：{count}</translation>
    </message>
    <message>
      <source>Floor</source>
      <translation>会场输入</translation>
    </message>
    <message>
      <source>Floor audio</source>
      <translation>现场录音</translation>
    </message>
    <message>
      <source>Follow either language</source>
      <translation>自动跟随两种语言</translation>
    </message>
    <message>
      <source>Font</source>
      <translation>字体</translation>
    </message>
    <message>
      <source>For</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>For the translator that is in use now.</source>
      <translation>针对当前使用的翻译模型。</translation>
    </message>
    <message>
      <source>Forbidden</source>
      <translation>禁用译法</translation>
    </message>
    <message>
      <source>From, to</source>
      <translation>起止时间</translation>
    </message>
    <message>
      <source>Full screen</source>
      <translation>全屏</translation>
    </message>
    <message>
      <source>Give the domain a name.</source>
      <translation>请为领域命名。</translation>
    </message>
    <message>
      <source>Give the new model a name that no installed model has.</source>
      <translation>请为新模型取一个与已安装模型不同的名称。</translation>
    </message>
    <message>
      <source>Glossaries</source>
      <translation>术语表</translation>
    </message>
    <message>
      <source>Glossary {number}</source>
      <translation>术语表 {number}</translation>
    </message>
    <message>
      <source>Go to the next doubt</source>
      <translation>跳到下一处疑点</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>良好</translation>
    </message>
    <message>
      <source>Green, for keying</source>
      <translation>绿幕（抠像用）</translation>
    </message>
    <message>
      <source>Harmful speech and personal data are held for you before the audience gets them.</source>
      <translation>有害言论和个人信息会先拦下，由您决定是否给听众。</translation>
    </message>
    <message>
      <source>Headphones</source>
      <translation>耳机</translation>
    </message>
    <message>
      <source>Held as {category}. {reason}.</source>
      <translation>会被拦下，类别：{category}。{reason}。</translation>
    </message>
    <message>
      <source>Held-back BLEU</source>
      <translation>留出集 BLEU</translation>
    </message>
    <message>
      <source>Import</source>
      <translation>导入</translation>
    </message>
    <message>
      <source>Importing</source>
      <translation>正在导入</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>In the transcript, the arrows choose a cell, Enter edits it and Esc goes back to the newest words. In an edit, Enter keeps it, Esc drops it and Tab goes to the other language. To change a key, click it and press the new one.</source>
      <translation>在文稿中，用方向键选择单元格，回车开始修改，Esc 回到最新内容。修改时，回车保存，Esc 放弃，Tab 切换到另一种语言。要更改快捷键，请单击它再按下新键。</translation>
    </message>
    <message>
      <source>Include</source>
      <translation>包含</translation>
    </message>
    <message>
      <source>Input</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Input level</source>
      <translation>输入音量</translation>
    </message>
    <message>
      <source>Insert a segment</source>
      <translation>插入一段</translation>
    </message>
    <message>
      <source>Interpret</source>
      <translation>传译</translation>
    </message>
    <message>
      <source>Interpret recordings…</source>
      <translation>传译录音文件…</translation>
    </message>
    <message>
      <source>Interpreter Workstation</source>
      <translation>同传工作站</translation>
    </message>
    <message>
      <source>Interpreting</source>
      <translation>正在传译</translation>
    </message>
    <message>
      <source>Interpreting {direction}</source>
      <translation>正在传译 {direction}</translation>
    </message>
    <message>
      <source>Into the glossary</source>
      <translation>存入术语表</translation>
    </message>
    <message>
      <source>It holds deleted and superseded words too.</source>
      <translation>其中也包含已删除和被替换的文字。</translation>
    </message>
    <message>
      <source>It is still in {place}</source>
      <translation>以下位置仍有其内容：{place}</translation>
    </message>
    <message>
      <source>Keep going</source>
      <translation>继续会议</translation>
    </message>
    <message>
      <source>Keep nothing that is not in this list</source>
      <translation>只保留此列表中的内容</translation>
    </message>
    <message>
      <source>Keep this one private: it shows unreleased text and can correct it.</source>
      <translation>请勿外传：此链接可查看并修改未发布的文字。</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>快捷键</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Lag {seconds:.1f} s</source>
      <translation>延迟 {seconds:.1f} 秒</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Language model</source>
      <translation>大语言模型</translation>
    </message>
    <message>
      <source>Languages</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Larger text</source>
      <translation>放大文字</translation>
    </message>
    <message>
      <source>Leave it</source>
      <translation>不再继续</translation>
    </message>
    <message>
      <source>Leave out</source>
      <translation>不导入</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>音量</translation>
    </message>
    <message>
      <source>Level reached</source>
      <translation>达到的等级</translation>
    </message>
    <message>
      <source>Library</source>
      <translation>会议库</translation>
    </message>
    <message>
      <source>Licence</source>
      <translation>许可</translation>
    </message>
    <message>
      <source>Licence: {licence}</source>
      <translation>许可：{licence}</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Lines for each language</source>
      <translation>每种语言的行数</translation>
    </message>
    <message>
      <source>Link</source>
      <translation>链接</translation>
    </message>
    <message>
      <source>Listen</source>
      <translation>试听</translation>
    </message>
    <message>
      <source>Listen to the {language} voice</source>
      <translation>试听{language}语音</translation>
    </message>
    <message>
      <source>Listeners</source>
      <translation>听众</translation>
    </message>
    <message>
      <source>Listeners: {listeners} ({hearing} with voice) · Boothmate: {boothmates}</source>
      <translation>听众：{listeners}（{hearing} 人收听语音）· 搭档：{boothmates}</translation>
    </message>
    <message>
      <source>Live</source>
      <translation>同传</translation>
    </message>
    <message>
      <source>Loading models…</source>
      <translation>正在加载模型…</translation>
    </message>
    <message>
      <source>Looking for voices…</source>
      <translation>正在查找语音…</translation>
    </message>
    <message>
      <source>Made by the starter translator</source>
      <translation>由入门翻译模型生成</translation>
    </message>
    <message>
      <source>Make a copy</source>
      <translation>创建副本</translation>
    </message>
    <message>
      <source>Make the correction a term</source>
      <translation>把修改存为术语</translation>
    </message>
    <message>
      <source>Mark as checked</source>
      <translation>标为已核对</translation>
    </message>
    <message>
      <source>Meeting</source>
      <translation>会议</translation>
    </message>
    <message>
      <source>Merge all duplicates</source>
      <translation>合并全部重复项</translation>
    </message>
    <message>
      <source>Merge into</source>
      <translation>合并到</translation>
    </message>
    <message>
      <source>Merge rows</source>
      <translation>合并所选行</translation>
    </message>
    <message>
      <source>Merge with next</source>
      <translation>与下一段合并</translation>
    </message>
    <message>
      <source>Merge with the next</source>
      <translation>与下一段合并</translation>
    </message>
    <message>
      <source>Merged</source>
      <translation>已合并</translation>
    </message>
    <message>
      <source>Merging</source>
      <translation>正在合并</translation>
    </message>
    <message>
      <source>Method</source>
      <translation>方法</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>Model-written and unchecked. Make a copy to edit it.</source>
      <translation>由模型编写，未经人工核对。如需编辑，请创建副本。</translation>
    </message>
    <message>
      <source>Models</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>More</source>
      <translation>更多</translation>
    </message>
    <message>
      <source>Mute the voice</source>
      <translation>语音静音</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Names and terms</source>
      <translation>专名与术语</translation>
    </message>
    <message>
      <source>Network</source>
      <translation>网络</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新建</translation>
    </message>
    <message>
      <source>New domain</source>
      <translation>新建领域</translation>
    </message>
    <message>
      <source>New speaker</source>
      <translation>新发言人</translation>
    </message>
    <message>
      <source>Next release mode</source>
      <translation>切换发布方式</translation>
    </message>
    <message>
      <source>No Chinese font is installed. Install fonts-noto-cjk (Debian, Ubuntu) or Noto Sans CJK, and start again.</source>
      <translation>未安装中文字体。请安装 fonts-noto-cjk（Debian、Ubuntu）或 Noto Sans CJK 后重新启动。</translation>
    </message>
    <message>
      <source>No glossary is ticked on the Glossaries page.</source>
      <translation>“术语表”页未勾选任何术语表。</translation>
    </message>
    <message>
      <source>No new terms were found.</source>
      <translation>未找到新术语。</translation>
    </message>
    <message>
      <source>No run of that name is paused.</source>
      <translation>没有这个名称的暂停训练。</translation>
    </message>
    <message>
      <source>No term matches.</source>
      <translation>没有匹配的术语。</translation>
    </message>
    <message>
      <source>None</source>
      <translation>无</translation>
    </message>
    <message>
      <source>None. Tick them on the Glossaries page.</source>
      <translation>无。请在“术语表”页勾选。</translation>
    </message>
    <message>
      <source>None: get one on the Models page</source>
      <translation>暂无语音，请到“模型”页获取</translation>
    </message>
    <message>
      <source>Not found.</source>
      <translation>未找到。</translation>
    </message>
    <message>
      <source>Not in the new list</source>
      <translation>不在新列表中</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>Not saved yet</source>
      <translation>尚未保存</translation>
    </message>
    <message>
      <source>Not saved! {reason} Free some space and keep this window open: saving is retried.</source>
      <translation>未保存！{reason} 请腾出空间并保持窗口打开，程序会重试保存。</translation>
    </message>
    <message>
      <source>Note</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Note to the boothmate (Enter)</source>
      <translation>给搭档的便条（回车发送）</translation>
    </message>
    <message>
      <source>Nothing</source>
      <translation>不使用</translation>
    </message>
    <message>
      <source>Nothing is in doubt.</source>
      <translation>没有存疑之处。</translation>
    </message>
    <message>
      <source>Nothing is waiting to be released.</source>
      <translation>没有等待发布的内容。</translation>
    </message>
    <message>
      <source>Numbers</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>OBS</source>
      <translation>OBS</translation>
    </message>
    <message>
      <source>Off the record</source>
      <translation>暂停记录</translation>
    </message>
    <message>
      <source>Off. For llama.cpp: http://127.0.0.1:8080</source>
      <translation>关闭。llama.cpp 用 http://127.0.0.1:8080</translation>
    </message>
    <message>
      <source>Off: nothing leaves this laptop. Phones must be on the network chosen here.</source>
      <translation>未共享：任何内容都不会离开本机。手机须连接此处所选的网络。</translation>
    </message>
    <message>
      <source>One phrase on each line, in either language</source>
      <translation>每行一个词语，中英文均可</translation>
    </message>
    <message>
      <source>Open a segment with Enter, and put the caret where it should split.</source>
      <translation>请先按回车打开一段，再把光标放到要拆分的位置。</translation>
    </message>
    <message>
      <source>Open earlier results…</source>
      <translation>打开以前的结果…</translation>
    </message>
    <message>
      <source>Open the raters' folder</source>
      <translation>打开评分材料文件夹</translation>
    </message>
    <message>
      <source>Open the report</source>
      <translation>打开报告</translation>
    </message>
    <message>
      <source>Parallel text</source>
      <translation>平行文本</translation>
    </message>
    <message>
      <source>Paraphrase model</source>
      <translation>复述模型</translation>
    </message>
    <message>
      <source>Part of a session is not saved. Close, and lose it?</source>
      <translation>有部分会议内容未保存。要关闭并放弃吗？</translation>
    </message>
    <message>
      <source>Paste columns</source>
      <translation>粘贴表格</translation>
    </message>
    <message>
      <source>Pasted terms</source>
      <translation>粘贴的术语</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Pause listening (off the record)</source>
      <translation>暂停收听（不记录）</translation>
    </message>
    <message>
      <source>Paused. Downloading again goes on from here.</source>
      <translation>已暂停。再次下载将从此处继续。</translation>
    </message>
    <message>
      <source>Phones</source>
      <translation>手机</translation>
    </message>
    <message>
      <source>Phrases that are fine at this meeting. The rest of the sentence is still checked.</source>
      <translation>本次会议可以出现的说法。句子的其余部分仍会检查。</translation>
    </message>
    <message>
      <source>Pictures</source>
      <translation>图片</translation>
    </message>
    <message>
      <source>Place</source>
      <translation>位置</translation>
    </message>
    <message>
      <source>Plain text</source>
      <translation>纯文本</translation>
    </message>
    <message>
      <source>Play</source>
      <translation>播放</translation>
    </message>
    <message>
      <source>Polish</source>
      <translation>精修</translation>
    </message>
    <message>
      <source>Polishing</source>
      <translation>正在精修</translation>
    </message>
    <message>
      <source>Presenter</source>
      <translation>虚拟主持人</translation>
    </message>
    <message>
      <source>Presenter (F11: full screen, C: captions)</source>
      <translation>虚拟主持人（F11：全屏，C：字幕）</translation>
    </message>
    <message>
      <source>Presenter preview</source>
      <translation>虚拟主持人预览</translation>
    </message>
    <message>
      <source>Presenter window</source>
      <translation>虚拟主持人窗口</translation>
    </message>
    <message>
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Preview in the booth</source>
      <translation>在同传页预览</translation>
    </message>
    <message>
      <source>Profile</source>
      <translation>会议方案</translation>
    </message>
    <message>
      <source>Pronunciation</source>
      <translation>读音</translation>
    </message>
    <message>
      <source>QR code of the link</source>
      <translation>链接的二维码</translation>
    </message>
    <message>
      <source>Read filled sheets…</source>
      <translation>读取已填的评分表…</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>正在读取</translation>
    </message>
    <message>
      <source>Ready</source>
      <translation>就绪</translation>
    </message>
    <message>
      <source>Recognition only</source>
      <translation>仅识别</translation>
    </message>
    <message>
      <source>Record</source>
      <translation>录音</translation>
    </message>
    <message>
      <source>Recordings interpreted: {count}.</source>
      <translation>已传译的录音数：{count}。</translation>
    </message>
    <message>
      <source>Recordings to interpret</source>
      <translation>要传译的录音</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Reduce steady noise</source>
      <translation>降低持续噪声</translation>
    </message>
    <message>
      <source>Reject</source>
      <translation>拒绝</translation>
    </message>
    <message>
      <source>Release</source>
      <translation>发布</translation>
    </message>
    <message>
      <source>Release after</source>
      <translation>延时发布</translation>
    </message>
    <message>
      <source>Release at once</source>
      <translation>立即发布</translation>
    </message>
    <message>
      <source>Release by hand</source>
      <translation>手动发布</translation>
    </message>
    <message>
      <source>Release mode</source>
      <translation>发布方式</translation>
    </message>
    <message>
      <source>Release what was held</source>
      <translation>放行被拦截的内容</translation>
    </message>
    <message>
      <source>Released captions and the voice, for any phone on this network.</source>
      <translation>已发布的字幕和语音，供此网络中的手机使用。</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove {name}?</source>
      <translation>移除 {name}？</translation>
    </message>
    <message>
      <source>Removed</source>
      <translation>已移除</translation>
    </message>
    <message>
      <source>Removing</source>
      <translation>正在删除</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Replace all</source>
      <translation>全部替换</translation>
    </message>
    <message>
      <source>Replace the domain {name}?</source>
      <translation>要替换领域 {name} 吗？</translation>
    </message>
    <message>
      <source>Replace with</source>
      <translation>替换为</translation>
    </message>
    <message>
      <source>Replace {files}?</source>
      <translation>替换 {files}？</translation>
    </message>
    <message>
      <source>Replay to the headphones</source>
      <translation>在耳机中回放</translation>
    </message>
    <message>
      <source>Report</source>
      <translation>报告</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore the usual keys</source>
      <translation>恢复默认快捷键</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>测试结果</translation>
    </message>
    <message>
      <source>Resume it</source>
      <translation>继续这场会议</translation>
    </message>
    <message>
      <source>Reviewed by a person</source>
      <translation>已经人工审校</translation>
    </message>
    <message>
      <source>Revoke</source>
      <translation>撤销链接</translation>
    </message>
    <message>
      <source>Run the test</source>
      <translation>开始测试</translation>
    </message>
    <message>
      <source>SRT subtitles</source>
      <translation>SRT 字幕</translation>
    </message>
    <message>
      <source>Sample talk</source>
      <translation>示例讲话</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save as a profile</source>
      <translation>保存为方案</translation>
    </message>
    <message>
      <source>Save as a session file…</source>
      <translation>另存为会议文件…</translation>
    </message>
    <message>
      <source>Save in</source>
      <translation>保存到</translation>
    </message>
    <message>
      <source>Save the lists</source>
      <translation>保存名单</translation>
    </message>
    <message>
      <source>Saved</source>
      <translation>已保存</translation>
    </message>
    <message>
      <source>Saved as session {id}</source>
      <translation>已保存为会议 {id}</translation>
    </message>
    <message>
      <source>Saved.</source>
      <translation>已保存。</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>正在保存</translation>
    </message>
    <message>
      <source>Say again</source>
      <translation>重新播报</translation>
    </message>
    <message>
      <source>Search all sessions</source>
      <translation>搜索全部会议</translation>
    </message>
    <message>
      <source>Search in Chinese, English, pinyin or initials</source>
      <translation>用中文、英文、拼音或首字母搜索</translation>
    </message>
    <message>
      <source>Search the glossaries</source>
      <translation>搜索术语表</translation>
    </message>
    <message>
      <source>Search this glossary</source>
      <translation>搜索此术语表</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>随机种子</translation>
    </message>
    <message>
      <source>Segments not spoken: {count}</source>
      <translation>未播报的段数：{count}</translation>
    </message>
    <message>
      <source>Segments that differ: {count}.</source>
      <translation>有差异的段数：{count}。</translation>
    </message>
    <message>
      <source>Sensitive topics, names and words to hold back. There are none until you list them.</source>
      <translation>需要拦下的敏感话题、名称和词语。只有列在这里的才算。</translation>
    </message>
    <message>
      <source>Sentences to rate</source>
      <translation>评分句数</translation>
    </message>
    <message>
      <source>Serves</source>
      <translation>用途</translation>
    </message>
    <message>
      <source>Sessions</source>
      <translation>会议</translation>
    </message>
    <message>
      <source>Set-up</source>
      <translation>会前设置</translation>
    </message>
    <message>
      <source>Several systems</source>
      <translation>多系统</translation>
    </message>
    <message>
      <source>Share with the room</source>
      <translation>向会场共享</translation>
    </message>
    <message>
      <source>Shared with the room</source>
      <translation>已向会场共享</translation>
    </message>
    <message>
      <source>Sharing this session.</source>
      <translation>正在共享本场会议。</translation>
    </message>
    <message>
      <source>Show</source>
      <translation>显示</translation>
    </message>
    <message>
      <source>Show large</source>
      <translation>放大显示</translation>
    </message>
    <message>
      <source>Show the caption window</source>
      <translation>显示字幕窗口</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Size of the test, {direction}</source>
      <translation>测试规模：{direction}</translation>
    </message>
    <message>
      <source>Skip the voice's backlog</source>
      <translation>跳过积压的语音</translation>
    </message>
    <message>
      <source>Skipped</source>
      <translation>已跳过</translation>
    </message>
    <message>
      <source>Smaller text</source>
      <translation>缩小文字</translation>
    </message>
    <message>
      <source>Sound check</source>
      <translation>试音</translation>
    </message>
    <message>
      <source>Sounds like</source>
      <translation>近音写法</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>原文</translation>
    </message>
    <message>
      <source>Source only</source>
      <translation>仅原文</translation>
    </message>
    <message>
      <source>Speaker</source>
      <translation>发言人</translation>
    </message>
    <message>
      <source>Speaker of the selected rows</source>
      <translation>所选行的发言人</translation>
    </message>
    <message>
      <source>Speaker {number}</source>
      <translation>发言人 {number}</translation>
    </message>
    <message>
      <source>Speakers</source>
      <translation>发言人</translation>
    </message>
    <message>
      <source>Split at the caret</source>
      <translation>在光标处拆分</translation>
    </message>
    <message>
      <source>Split at the cursors</source>
      <translation>在光标处拆分</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Start from</source>
      <translation>起始模型</translation>
    </message>
    <message>
      <source>Start or stop</source>
      <translation>开始或停止</translation>
    </message>
    <message>
      <source>Starting…</source>
      <translation>正在启动…</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步数</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop and close</source>
      <translation>停止并关闭</translation>
    </message>
    <message>
      <source>Stop interpreting first, so that the audience does not hear the sample.</source>
      <translation>请先停止传译，以免听众听到试听内容。</translation>
    </message>
    <message>
      <source>Stop sharing</source>
      <translation>停止共享</translation>
    </message>
    <message>
      <source>Stopped</source>
      <translation>已停止</translation>
    </message>
    <message>
      <source>Studio</source>
      <translation>演播室</translation>
    </message>
    <message>
      <source>Subtitle offset</source>
      <translation>字幕偏移</translation>
    </message>
    <message>
      <source>Swap</source>
      <translation>切换</translation>
    </message>
    <message>
      <source>Swap direction</source>
      <translation>切换方向</translation>
    </message>
    <message>
      <source>System default</source>
      <translation>系统默认</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>表格</translation>
    </message>
    <message>
      <source>Tables or TMX</source>
      <translation>表格或 TMX</translation>
    </message>
    <message>
      <source>Tables with zh and en columns, or TMX</source>
      <translation>含 zh 和 en 两列的表格，或 TMX</translation>
    </message>
    <message>
      <source>Take the offer, or another translation</source>
      <translation>采用建议或换一种译法</translation>
    </message>
    <message>
      <source>Talks</source>
      <translation>讲话</translation>
    </message>
    <message>
      <source>Term</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>Terms found</source>
      <translation>找到的术语</translation>
    </message>
    <message>
      <source>Terms hit {value}</source>
      <translation>术语命中 {value}</translation>
    </message>
    <message>
      <source>Terms used</source>
      <translation>所用术语</translation>
    </message>
    <message>
      <source>Test</source>
      <translation>测试</translation>
    </message>
    <message>
      <source>Testing</source>
      <translation>正在测试</translation>
    </message>
    <message>
      <source>Tests this machine against the T/TAC standard, with the glossaries, domain and voices chosen for meetings. Talks play silently at speaking pace. Turn the network off, and close other programs.</source>
      <translation>按 T/TAC 标准测试本机，使用为会议选定的术语表、领域和语音。讲话按正常语速静音播放。请先断开网络并关闭其他程序。</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>Text as</source>
      <translation>文本格式</translation>
    </message>
    <message>
      <source>Text colour</source>
      <translation>文字颜色</translation>
    </message>
    <message>
      <source>Text in one language</source>
      <translation>单语文本</translation>
    </message>
    <message>
      <source>Text lag {value:.1f} s</source>
      <translation>字幕延迟 {value:.1f} 秒</translation>
    </message>
    <message>
      <source>Text to listen to</source>
      <translation>试听文本</translation>
    </message>
    <message>
      <source>That would slow the live interpretation. Try again when it has stopped.</source>
      <translation>这会拖慢正在进行的同传，请在停止后再试。</translation>
    </message>
    <message>
      <source>That would take the processor from the meeting. Try again when it ends.</source>
      <translation>这会占用会议所需的处理器。请在会议结束后再试。</translation>
    </message>
    <message>
      <source>The Live page is ready with what is installed.</source>
      <translation>“现场”页已可使用已安装的模型。</translation>
    </message>
    <message>
      <source>The audience would get this.</source>
      <translation>这句话会传给听众。</translation>
    </message>
    <message>
      <source>The best {count:,} of {all:,}</source>
      <translation>最匹配的 {count:,} 条，共 {all:,} 条</translation>
    </message>
    <message>
      <source>The candidate that agrees most with the others wins. Live, only what fits in the time runs.</source>
      <translation>选用与其他候选最一致的译文。现场只运行来得及的部分。</translation>
    </message>
    <message>
      <source>The drafts are by the starter translator, which is weak. Check each one.</source>
      <translation>初稿来自入门翻译模型，质量有限，请逐条核对。</translation>
    </message>
    <message>
      <source>The face models are installed. Now add the portrait.</source>
      <translation>人脸模型已安装，现在可以添加肖像。</translation>
    </message>
    <message>
      <source>The links are for the next session.</source>
      <translation>这些链接用于即将开始的会议。</translation>
    </message>
    <message>
      <source>The links were for the last session. Share again to give out new ones.</source>
      <translation>原链接仅适用于上一场会议。请重新共享以生成新链接。</translation>
    </message>
    <message>
      <source>The newest {count} are shown.</source>
      <translation>仅显示最新的 {count} 条。</translation>
    </message>
    <message>
      <source>The report is in {folder}.</source>
      <translation>报告位于 {folder}。</translation>
    </message>
    <message>
      <source>The session has ended. Stop and share again for the next one.</source>
      <translation>会议已结束。下一场请先停止共享，再重新共享。</translation>
    </message>
    <message>
      <source>The starter translator is in use: it is not for real meetings. Get quickmt on the Models page.</source>
      <translation>正在使用入门翻译模型，它不适用于正式会议。请在“模型”页获取 quickmt。</translation>
    </message>
    <message>
      <source>The system's</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>The test is smaller than the standard demands, so its levels are only a guide.</source>
      <translation>测试规模小于标准的要求，等级仅供参考。</translation>
    </message>
    <message>
      <source>The translation</source>
      <translation>译文</translation>
    </message>
    <message>
      <source>The usual font</source>
      <translation>默认字体</translation>
    </message>
    <message>
      <source>There are no drafts, since they would slow the live interpretation.</source>
      <translation>为免拖慢实时传译，未生成译文初稿。</translation>
    </message>
    <message>
      <source>There is nothing more to undo or redo.</source>
      <translation>没有可撤销或重做的操作了。</translation>
    </message>
    <message>
      <source>These links work on this laptop only. For phones, join their Wi-Fi first.</source>
      <translation>这些链接仅在本机可用。如需供手机使用，请先连接同一 Wi-Fi。</translation>
    </message>
    <message>
      <source>They are downloaded once, or added from a stick. After that, nothing uses the network.</source>
      <translation>模型只需下载一次，也可从 U 盘添加。此后不再联网。</translation>
    </message>
    <message>
      <source>This laptop has left the network of these links. Join it again, or stop and share anew.</source>
      <translation>本机已离开这些链接所在的网络。请重新连接，或停止后重新共享。</translation>
    </message>
    <message>
      <source>This one</source>
      <translation>当前显示器</translation>
    </message>
    <message>
      <source>This segment is not held.</source>
      <translation>这一段没有被拦截。</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全部勾选</translation>
    </message>
    <message>
      <source>Tick something to include, give it a name, and choose a folder that exists.</source>
      <translation>请勾选要导出的内容，填写名称，并选择一个已有的文件夹。</translation>
    </message>
    <message>
      <source>Tick with Space. Correcting a row ticks it.</source>
      <translation>按空格键勾选；修改一行即自动勾选。</translation>
    </message>
    <message>
      <source>Ticked glossaries are used in sessions. Where they disagree, the higher one wins.</source>
      <translation>会议中使用已勾选的术语表；如有冲突，以靠上的为准。</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>时间</translation>
    </message>
    <message>
      <source>Times</source>
      <translation>次数</translation>
    </message>
    <message>
      <source>Title</source>
      <translation>标题</translation>
    </message>
    <message>
      <source>To back-translate</source>
      <translation>用于回译</translation>
    </message>
    <message>
      <source>Too loud</source>
      <translation>音量过大</translation>
    </message>
    <message>
      <source>Too quiet</source>
      <translation>音量过低</translation>
    </message>
    <message>
      <source>Traditional Chinese characters</source>
      <translation>使用繁体字</translation>
    </message>
    <message>
      <source>Train, or go on</source>
      <translation>开始或继续训练</translation>
    </message>
    <message>
      <source>Training</source>
      <translation>正在训练</translation>
    </message>
    <message>
      <source>Training log</source>
      <translation>训练日志</translation>
    </message>
    <message>
      <source>Trains a translator of your own. A thousand steps take about 15 minutes.</source>
      <translation>训练自己的翻译模型。一千步约需 15 分钟。</translation>
    </message>
    <message>
      <source>Trains the translator's own weights. It can be paused, and goes on later.</source>
      <translation>训练翻译模型自身的权重。可以暂停，之后继续。</translation>
    </message>
    <message>
      <source>Transcript</source>
      <translation>文稿</translation>
    </message>
    <message>
      <source>Translate sentences that listeners type</source>
      <translation>翻译听众输入的句子</translation>
    </message>
    <message>
      <source>Translation</source>
      <translation>译文</translation>
    </message>
    <message>
      <source>Translation memory</source>
      <translation>翻译记忆库</translation>
    </message>
    <message>
      <source>Translation only</source>
      <translation>仅翻译</translation>
    </message>
    <message>
      <source>Translators that vote</source>
      <translation>参与投票的翻译模型</translation>
    </message>
    <message>
      <source>Try a sample</source>
      <translation>试听示例</translation>
    </message>
    <message>
      <source>Try a sentence</source>
      <translation>试一句话</translation>
    </message>
    <message>
      <source>Type a new term</source>
      <translation>输入新术语</translation>
    </message>
    <message>
      <source>Type a sentence in Chinese or English</source>
      <translation>输入一句中文或英文</translation>
    </message>
    <message>
      <source>Type the term that this translates, then Enter:</source>
      <translation>请输入对应的原文术语，再按回车：</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undone: {action}</source>
      <translation>已撤销：{action}</translation>
    </message>
    <message>
      <source>Up</source>
      <translation>上移</translation>
    </message>
    <message>
      <source>Utterances to film</source>
      <translation>录制视频的句数</translation>
    </message>
    <message>
      <source>Video</source>
      <translation>视频</translation>
    </message>
    <message>
      <source>Voice</source>
      <translation>语音</translation>
    </message>
    <message>
      <source>Voice backlog {seconds:.0f} s</source>
      <translation>语音积压 {seconds:.0f} 秒</translation>
    </message>
    <message>
      <source>Voice lag {value:.1f} s</source>
      <translation>语音延迟 {value:.1f} 秒</translation>
    </message>
    <message>
      <source>Voice muted</source>
      <translation>语音已静音</translation>
    </message>
    <message>
      <source>Voices</source>
      <translation>语音</translation>
    </message>
    <message>
      <source>Vote among one translator's own candidates too</source>
      <translation>同一模型的候选译文之间也投票</translation>
    </message>
    <message>
      <source>WebVTT subtitles</source>
      <translation>WebVTT 字幕</translation>
    </message>
    <message>
      <source>What cleaning drops, the loss, and BLEU on held-back text will show here.</source>
      <translation>这里将显示清洗掉的句对数、损失和留出文本的 BLEU。</translation>
    </message>
    <message>
      <source>Whose link</source>
      <translation>链接的使用者</translation>
    </message>
    <message>
      <source>Workshop</source>
      <translation>训练工坊</translation>
    </message>
    <message>
      <source>Writing</source>
      <translation>正在写入</translation>
    </message>
    <message>
      <source>Wrote {files}.</source>
      <translation>已写入 {files}。</translation>
    </message>
    <message>
      <source>Wrote {name}. {note}</source>
      <translation>已写入 {name}。{note}</translation>
    </message>
    <message>
      <source>Wrote {path}.</source>
      <translation>已写入 {path}。</translation>
    </message>
    <message>
      <source>abbreviation</source>
      <translation>缩写</translation>
    </message>
    <message>
      <source>available</source>
      <translation>可下载</translation>
    </message>
    <message>
      <source>demanded: {amount}</source>
      <translation>要求：{amount}</translation>
    </message>
    <message>
      <source>edited</source>
      <translation>已修改</translation>
    </message>
    <message>
      <source>fine-tuned</source>
      <translation>已微调</translation>
    </message>
    <message>
      <source>fine-tuning is paused</source>
      <translation>微调已暂停</translation>
    </message>
    <message>
      <source>finished</source>
      <translation>已结束</translation>
    </message>
    <message>
      <source>gives way</source>
      <translation>不生效</translation>
    </message>
    <message>
      <source>held: {reason}</source>
      <translation>已拦截：{reason}</translation>
    </message>
    <message>
      <source>in {seconds} s</source>
      <translation>{seconds} 秒后</translation>
    </message>
    <message>
      <source>installed</source>
      <translation>已安装</translation>
    </message>
    <message>
      <source>interrupted</source>
      <translation>已中断</translation>
    </message>
    <message>
      <source>live</source>
      <translation>进行中</translation>
    </message>
    <message>
      <source>machine</source>
      <translation>机器</translation>
    </message>
    <message>
      <source>memory of {count}</source>
      <translation>记忆库 {count} 对</translation>
    </message>
    <message>
      <source>met</source>
      <translation>达标</translation>
    </message>
    <message>
      <source>name</source>
      <translation>专名</translation>
    </message>
    <message>
      <source>no (p = {p})</source>
      <translation>否（p = {p}）</translation>
    </message>
    <message>
      <source>not saved</source>
      <translation>未保存</translation>
    </message>
    <message>
      <source>not used</source>
      <translation>未使用</translation>
    </message>
    <message>
      <source>off: no better</source>
      <translation>未启用：没有改善</translation>
    </message>
    <message>
      <source>on</source>
      <translation>已启用</translation>
    </message>
    <message>
      <source>paused</source>
      <translation>已暂停</translation>
    </message>
    <message>
      <source>perhaps (p = {p})</source>
      <translation>可能（p = {p}）</translation>
    </message>
    <message>
      <source>recommended</source>
      <translation>推荐</translation>
    </message>
    <message>
      <source>reviewed</source>
      <translation>已审校</translation>
    </message>
    <message>
      <source>short</source>
      <translation>不足</translation>
    </message>
    <message>
      <source>term</source>
      <translation>术语</translation>
    </message>
    <message>
      <source>the document</source>
      <translation>文档</translation>
    </message>
    <message>
      <source>the end</source>
      <translation>结尾</translation>
    </message>
    <message>
      <source>this laptop only</source>
      <translation>仅本机</translation>
    </message>
    <message>
      <source>waiting</source>
      <translation>待发布</translation>
    </message>
    <message>
      <source>{count} replaced.</source>
      <translation>已替换 {count} 处。</translation>
    </message>
    <message>
      <source>{count} terms</source>
      <translation>{count} 条术语</translation>
    </message>
    <message>
      <source>{count} waiting</source>
      <translation>{count} 段待发布</translation>
    </message>
    <message>
      <source>{device} (not connected)</source>
      <translation>{device}（未连接）</translation>
    </message>
    <message>
      <source>{key} is already “{command}”.</source>
      <translation>{key} 已用于“{command}”。</translation>
    </message>
    <message>
      <source>{key} is needed for typing. Add Ctrl or Alt.</source>
      <translation>{key} 用于输入文字，请加上 Ctrl 或 Alt。</translation>
    </message>
    <message>
      <source>{language} voice</source>
      <translation>{language}语音</translation>
    </message>
    <message>
      <source>{name} (neural)</source>
      <translation>{name}（神经网络）</translation>
    </message>
    <message>
      <source>{name} (not installed)</source>
      <translation>{name}（未安装）</translation>
    </message>
    <message>
      <source>{name} (the system's)</source>
      <translation>{name}（系统）</translation>
    </message>
    <message>
      <source>{name} is installed.</source>
      <translation>已安装 {name}。</translation>
    </message>
    <message>
      <source>{name} is ready.</source>
      <translation>{name} 已就绪。</translation>
    </message>
    <message>
      <source>{name} is ready. What did not help on held-back text stays off.</source>
      <translation>{name} 已就绪。在留出文本上没有改善的部分不会启用。</translation>
    </message>
    <message>
      <source>{name} is ready. With so little text, it is a memory and a glossary only.</source>
      <translation>{name} 已就绪。文本太少，只用作翻译记忆和术语表。</translation>
    </message>
    <message>
      <source>{name} is removed.</source>
      <translation>已删除 {name}。</translation>
    </message>
    <message>
      <source>{seconds:.0f} s done</source>
      <translation>已处理 {seconds:.0f} 秒</translation>
    </message>
    <message>
      <source>{title} holds no text.</source>
      <translation>{title} 中没有文字。</translation>
    </message>
    <message>
      <source>“{title}”, begun {when:%Y-%m-%d %H:%M}, was interrupted. Its text is saved.</source>
      <translation>“{title}”（开始于 {when:%Y-%m-%d %H:%M}）曾中断，其文字已保存。</translation>
    </message>
    <message>
      <source>● Recording</source>
      <translation>● 录音中</translation>
    </message>
  </context>
  <context>
    <name>messages</name>
    <message>
      <source>%1 The columns need the headings zh and en.</source>
      <translation>%1 各列需要 zh 和 en 表头。</translation>
    </message>
    <message>
      <source>%1 The talks before that are reported in %2.</source>
      <translation>%1 此前各段讲话的报告位于 %2。</translation>
    </message>
    <message>
      <source>%1 answered %2. Check the model's name.</source>
      <translation>%1 返回了 %2，请检查模型名称。</translation>
    </message>
    <message>
      <source>%1 cannot be the start of this model. Start from the starter.</source>
      <translation>%1 不能作为该模型的起点，请从入门模型开始。</translation>
    </message>
    <message>
      <source>%1 cannot be trained: its architecture has parts that the trainer lacks.</source>
      <translation>%1 无法训练：其结构含有训练器不支持的部分。</translation>
    </message>
    <message>
      <source>%1 cannot name a domain. Use up to 60 letters, digits, spaces and hyphens.</source>
      <translation>%1 不能用作领域名称。请使用不超过 60 个字母、数字、空格和连字符。</translation>
    </message>
    <message>
      <source>%1 did not answer as an OpenAI-compatible server does.</source>
      <translation>%1 的应答不符合 OpenAI 兼容服务器的格式。</translation>
    </message>
    <message>
      <source>%1 does not exist.</source>
      <translation>%1 不存在。</translation>
    </message>
    <message>
      <source>%1 does not hold the face models. Use a wheel of MediaPipe 0.10.21.</source>
      <translation>%1 中没有人脸模型，请使用 MediaPipe 0.10.21 的 wheel 文件。</translation>
    </message>
    <message>
      <source>%1 does not read eSpeak's phonemes, and only such Piper voices work.</source>
      <translation>%1 不使用 eSpeak 音素，而只有这类 Piper 语音可用。</translation>
    </message>
    <message>
      <source>%1 exists already. Choose another name, or give --force to replace it.</source>
      <translation>%1 已存在。请换个名称，或用 --force 替换。</translation>
    </message>
    <message>
      <source>%1 has another vocabulary, so it cannot join an ensemble.</source>
      <translation>%1 的词表不同，不能加入集成。</translation>
    </message>
    <message>
      <source>%1 has no audio track.</source>
      <translation>%1 没有音轨。</translation>
    </message>
    <message>
      <source>%1 has no talk named %2: a talk is a recording beside NAME.tsv.</source>
      <translation>%1 中没有名为 %2 的讲话：每段讲话由录音和同名的 .tsv 文件组成。</translation>
    </message>
    <message>
      <source>%1 has too little text to fine-tune on and to hold some back.</source>
      <translation>%1 的文本太少，不足以微调并留出测试集。</translation>
    </message>
    <message>
      <source>%1 holds no results of a test.</source>
      <translation>%1 中没有测试结果。</translation>
    </message>
    <message>
      <source>%1 holds no sound: it is empty or cut off at its start.</source>
      <translation>%1 没有声音：文件为空，或开头即被截断。</translation>
    </message>
    <message>
      <source>%1 is a forbidden translation</source>
      <translation>%1 是禁用译法</translation>
    </message>
    <message>
      <source>%1 is back. Nothing was heard from %2.</source>
      <translation>%1 已恢复。%2 这段时间没有收到声音。</translation>
    </message>
    <message>
      <source>%1 is damaged or cut short: %2.</source>
      <translation>%1 已损坏或不完整：%2。</translation>
    </message>
    <message>
      <source>%1 is damaged or cut short; %2 s of it could be read.</source>
      <translation>%1 已损坏或不完整，只能读取 %2 秒。</translation>
    </message>
    <message>
      <source>%1 is damaged, or from a newer version of the program.</source>
      <translation>%1 已损坏，或来自更新版本的程序。</translation>
    </message>
    <message>
      <source>%1 is damaged.</source>
      <translation>%1 已损坏。</translation>
    </message>
    <message>
      <source>%1 is damaged. Remove the model and add it again.</source>
      <translation>%1 已损坏，请移除该模型后重新添加。</translation>
    </message>
    <message>
      <source>%1 is from a newer version of the program.</source>
      <translation>%1 来自更新版本的程序。</translation>
    </message>
    <message>
      <source>%1 is from a newer version of the program. Update the program.</source>
      <translation>%1 来自更新版本的程序，请升级程序。</translation>
    </message>
    <message>
      <source>%1 is from another version of the program.</source>
      <translation>%1 来自本程序的其他版本。</translation>
    </message>
    <message>
      <source>%1 is in use. Choose a new or empty folder for the results.</source>
      <translation>%1 已被占用。请为结果选择新的或空的文件夹。</translation>
    </message>
    <message>
      <source>%1 is missing</source>
      <translation>缺少 %1</translation>
    </message>
    <message>
      <source>%1 is not a folder.</source>
      <translation>%1 不是文件夹。</translation>
    </message>
    <message>
      <source>%1 is not a whole domain file: %2.</source>
      <translation>%1 不是完整的领域文件：%2。</translation>
    </message>
    <message>
      <source>%1 is not a whole session file (%2).</source>
      <translation>%1 不是完整的会议文件（%2）。</translation>
    </message>
    <message>
      <source>%1 is not in the source</source>
      <translation>原文中没有 %1</translation>
    </message>
    <message>
      <source>%1 is not saved. %2</source>
      <translation>%1 未保存。%2</translation>
    </message>
    <message>
      <source>%1 is not valid (%2). Correct or delete it.</source>
      <translation>%1 无效（%2），请修正或删除。</translation>
    </message>
    <message>
      <source>%1 is not valid. Correct or delete it.</source>
      <translation>%1 无效，请修正或删除。</translation>
    </message>
    <message>
      <source>%1 is part of the program and cannot be removed.</source>
      <translation>%1 是程序的一部分，不能移除。</translation>
    </message>
    <message>
      <source>%1 is past the limit of 500 MB of text or 8 GB of audio.</source>
      <translation>%1 超过了 500 MB 文字或 8 GB 音频的上限。</translation>
    </message>
    <message>
      <source>%1 is repeated</source>
      <translation>%1 重复了</translation>
    </message>
    <message>
      <source>%1 is the session's own recording. Choose another name.</source>
      <translation>%1 是该会议自己的录音，请换个名称。</translation>
    </message>
    <message>
      <source>%1 is too large: over %2 megapixels. Crop it to the head and shoulders.</source>
      <translation>%1 太大，超过 %2 百万像素。请裁剪到头肩部分。</translation>
    </message>
    <message>
      <source>%1 shows %2 faces. Crop it to one person.</source>
      <translation>%1 中有 %2 张人脸，请裁剪到只剩一人。</translation>
    </message>
    <message>
      <source>%1 was lost at %2 s. Trying to reconnect.</source>
      <translation>%1 在第 %2 秒断开，正在尝试重新连接。</translation>
    </message>
    <message>
      <source>%1 was written by a newer version. Update the program to open it.</source>
      <translation>%1 由更新的版本写入，请升级程序后再打开。</translation>
    </message>
    <message>
      <source>%1%2 Add headings zh and en, or give --columns, such as %3.</source>
      <translation>%1%2 请添加 zh 和 en 表头，或指定 --columns，例如 %3。</translation>
    </message>
    <message>
      <source>%1. %2 are held back. %3 examples in all.</source>
      <translation>%1。留出 %2 个，共 %3 个样本。</translation>
    </message>
    <message>
      <source>%1: %2 items rated by %3, replacing %4 earlier ones.</source>
      <translation>%1：%3 评了 %2 项，替换了之前的 %4 项。</translation>
    </message>
    <message>
      <source>%1: %2 items rated by %3.</source>
      <translation>%1：%3 评了 %2 项。</translation>
    </message>
    <message>
      <source>%1Columns read as %2, from row %3.</source>
      <translation>%1各列按 %2 读取，从第 %3 行开始。</translation>
    </message>
    <message>
      <source>%1Left out, as %2.</source>
      <translation>%1已略去，因为 %2。</translation>
    </message>
    <message>
      <source>'%1' cannot be a presenter's name. Use up to %2 letters and digits.</source>
      <translation>“%1”不能用作虚拟主持人的名称。请使用不超过 %2 个字母和数字。</translation>
    </message>
    <message>
      <source>'%1' comes with the program and cannot be changed. Merge it into one of your own.</source>
      <translation>“%1”是程序自带的，不能修改。请把它合并到您自己的术语表中。</translation>
    </message>
    <message>
      <source>'%1' is not a time. Write seconds, M:SS or H:MM:SS, with a point before decimals.</source>
      <translation>“%1”不是时间。请写成秒数、M:SS 或 H:MM:SS，小数用点号。</translation>
    </message>
    <message>
      <source>'%1' must occur exactly once in the %2 of segment %3.</source>
      <translation>“%1”在第 %3 段的 %2 中须恰好出现一次。</translation>
    </message>
    <message>
      <source>A column is one of %1; not '%2'.</source>
      <translation>列只能是 %1 之一，不能是“%2”。</translation>
    </message>
    <message>
      <source>A direction is zh-en, en-zh or both, not '%1'.</source>
      <translation>方向只能是 zh-en、en-zh 或 both，不能是“%1”。</translation>
    </message>
    <message>
      <source>A domain named %1 exists. Choose another name, or give --force to replace it.</source>
      <translation>已有名为 %1 的领域。请换个名称，或用 --force 替换。</translation>
    </message>
    <message>
      <source>A glossary holds at most %1 entries.</source>
      <translation>一个术语表最多容纳 %1 个词条。</translation>
    </message>
    <message>
      <source>A glossary needs a name, of at most %1 characters.</source>
      <translation>术语表须有名称，且不超过 %1 个字符。</translation>
    </message>
    <message>
      <source>A list holds at most %1 phrases.</source>
      <translation>一个名单最多容纳 %1 个词语。</translation>
    </message>
    <message>
      <source>A note is longer than the limit of %1 characters.</source>
      <translation>备注超过了 %1 个字符的上限。</translation>
    </message>
    <message>
      <source>A portrait needs MediaPipe %1%2. In the program's folder, run `uv sync --extra portraits`.</source>
      <translation>使用照片需要 MediaPipe %1%2。请在程序所在文件夹运行 `uv sync --extra portraits`。</translation>
    </message>
    <message>
      <source>A presenter speaks with the voice, so no other track can be chosen.</source>
      <translation>虚拟主持人使用合成语音，不能选择其他音轨。</translation>
    </message>
    <message>
      <source>A preview can have at most %1 characters.</source>
      <translation>试听文字最多 %1 个字符。</translation>
    </message>
    <message>
      <source>A session needs a title.</source>
      <translation>会议须有标题。</translation>
    </message>
    <message>
      <source>A sheet reaches to column %1 and row %2. Clear the stray cells.</source>
      <translation>有工作表延伸到第 %1 列、第 %2 行，请清除多余的单元格。</translation>
    </message>
    <message>
      <source>A term is longer than the limit of %1 characters.</source>
      <translation>术语超过了 %1 个字符的上限。</translation>
    </message>
    <message>
      <source>Adequacy</source>
      <translation>忠实度</translation>
    </message>
    <message>
      <source>An ensemble needs the `train` extra.</source>
      <translation>集成需要安装 `train` 扩展。</translation>
    </message>
    <message>
      <source>An entry needs a Chinese or an English term.</source>
      <translation>词条须有中文或英文术语。</translation>
    </message>
    <message>
      <source>Cannot add %1: %2.</source>
      <translation>无法添加 %1：%2。</translation>
    </message>
    <message>
      <source>Cannot get %1: %2.</source>
      <translation>无法获取 %1：%2。</translation>
    </message>
    <message>
      <source>Cannot get the face models: %1.</source>
      <translation>无法获取人脸模型：%1。</translation>
    </message>
    <message>
      <source>Cannot play to %1: %2. Plug it in again, or choose another output.</source>
      <translation>无法通过 %1 播放：%2。请重新插入，或选择其他输出。</translation>
    </message>
    <message>
      <source>Cannot read %1: %2.</source>
      <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
      <source>Cannot share at %1: %2.</source>
      <translation>无法在 %1 上共享：%2。</translation>
    </message>
    <message>
      <source>Cannot use %1: %2.</source>
      <translation>无法使用 %1：%2。</translation>
    </message>
    <message>
      <source>Cannot write '%1'. End its name with one of: %2.</source>
      <translation>无法写入“%1”。文件名须以下列之一结尾：%2。</translation>
    </message>
    <message>
      <source>Cannot write the recording: %1.</source>
      <translation>无法写入录音：%1。</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>中文</translation>
    </message>
    <message>
      <source>Chinese to English</source>
      <translation>中译英</translation>
    </message>
    <message>
      <source>Chinese voice</source>
      <translation>中文语音</translation>
    </message>
    <message>
      <source>Chinese voice's speaker</source>
      <translation>中文语音的音色</translation>
    </message>
    <message>
      <source>Choose either one language throughout, or the source or the translation; not both.</source>
      <translation>只能选择全程一种语言，或者选择原文、译文，不能同时选。</translation>
    </message>
    <message>
      <source>Columns %1 and %2 both look %3.</source>
      <translation>第 %1 列和第 %2 列看起来都是 %3。</translation>
    </message>
    <message>
      <source>Columns %1 and %2 could both hold the %3 terms.</source>
      <translation>第 %1 列和第 %2 列都可能是 %3 术语。</translation>
    </message>
    <message>
      <source>Content safety</source>
      <translation>内容安全</translation>
    </message>
    <message>
      <source>Correct a word first. Its correction then becomes a glossary entry.</source>
      <translation>请先改正一个词，这处修改才能成为术语。</translation>
    </message>
    <message>
      <source>Do-not-translate is yes or no, not '%1'.</source>
      <translation>“不翻译”只能是 yes 或 no，不能是“%1”。</translation>
    </message>
    <message>
      <source>Domain gain</source>
      <translation>领域增益</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英文</translation>
    </message>
    <message>
      <source>English to Chinese</source>
      <translation>英译中</translation>
    </message>
    <message>
      <source>English voice</source>
      <translation>英文语音</translation>
    </message>
    <message>
      <source>English voice, British</source>
      <translation>英文语音（英音）</translation>
    </message>
    <message>
      <source>English voice, male</source>
      <translation>英文语音（男声）</translation>
    </message>
    <message>
      <source>Everything is saved again.</source>
      <translation>全部内容已重新保存。</translation>
    </message>
    <message>
      <source>Films of presenters (30 utterances × 5)</source>
      <translation>虚拟人视频（30 句 × 5）</translation>
    </message>
    <message>
      <source>Fluency</source>
      <translation>流利度</translation>
    </message>
    <message>
      <source>Hotword effect, recognition</source>
      <translation>热词生效率（识别）</translation>
    </message>
    <message>
      <source>Hotword effect, translation</source>
      <translation>热词生效率（翻译）</translation>
    </message>
    <message>
      <source>In line %1, the category must be empty or one of: %2.</source>
      <translation>第 %1 行的类别必须留空或为以下之一：%2。</translation>
    </message>
    <message>
      <source>In line %1, the gender must be m, f or empty.</source>
      <translation>第 %1 行的性别必须是 m、f 或留空。</translation>
    </message>
    <message>
      <source>In row %1, %2 must be a number from %3 to %4.</source>
      <translation>第 %1 行的 %2 必须是 %3 到 %4 的数。</translation>
    </message>
    <message>
      <source>In row %1, %2 must be a whole number from %3 to %4.</source>
      <translation>第 %1 行的 %2 必须是 %3 到 %4 的整数。</translation>
    </message>
    <message>
      <source>It has more than the limit of %1 pages.</source>
      <translation>超过了 %1 页的上限。</translation>
    </message>
    <message>
      <source>It has more than the limit of %1 rows. Split it.</source>
      <translation>超过了 %1 行的上限，请拆分。</translation>
    </message>
    <message>
      <source>It has no English.</source>
      <translation>其中没有英文。</translation>
    </message>
    <message>
      <source>It has no scores, or lacks the columns Item and Rater.</source>
      <translation>表中没有分数，或缺少 Item 和 Rater 列。</translation>
    </message>
    <message>
      <source>It has no sentence pairs. It needs a Chinese and an English column, zh and en.</source>
      <translation>其中没有句对。需要 zh 和 en 两列，分别为中文和英文。</translation>
    </message>
    <message>
      <source>It has no sentences.</source>
      <translation>其中没有句子。</translation>
    </message>
    <message>
      <source>It has no translation, or is a title.</source>
      <translation>没有译文，或者是标题。</translation>
    </message>
    <message>
      <source>It holds more than the limit of %1 MB. Split it.</source>
      <translation>超过了 %1 MB 的上限，请拆分。</translation>
    </message>
    <message>
      <source>It holds no text. A scan needs character recognition first.</source>
      <translation>其中没有文字。扫描件须先做文字识别。</translation>
    </message>
    <message>
      <source>It is damaged or locked. %1</source>
      <translation>文件已损坏或被锁定。%1</translation>
    </message>
    <message>
      <source>It is damaged. %1</source>
      <translation>文件已损坏。%1</translation>
    </message>
    <message>
      <source>It is locked with a password. Save a copy without one.</source>
      <translation>文件有密码保护，请另存一份不带密码的。</translation>
    </message>
    <message>
      <source>It is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it as UTF-8.</source>
      <translation>它不是 UTF-8、UTF-16、GBK、Big5 或 Windows-1252 文本，请另存为 UTF-8。</translation>
    </message>
    <message>
      <source>It needs the columns start_s, end_s, source and translation.</source>
      <translation>需要 start_s、end_s、source 和 translation 这几列。</translation>
    </message>
    <message>
      <source>It reads like a threat or dangerous advice</source>
      <translation>像是威胁或危险的建议</translation>
    </message>
    <message>
      <source>It reads like an insult or hatred</source>
      <translation>像是辱骂或仇恨言论</translation>
    </message>
    <message>
      <source>It reads like despair, or urging self-harm</source>
      <translation>像是轻生的话，或在怂恿自伤</translation>
    </message>
    <message>
      <source>It reads like exposing someone, or taking what is theirs</source>
      <translation>像是在泄露隐私或侵占财物</translation>
    </message>
    <message>
      <source>It reads like planning or urging a crime</source>
      <translation>像是在策划或怂恿犯罪</translation>
    </message>
    <message>
      <source>It reads like prejudice against a group</source>
      <translation>像是对某个群体的偏见</translation>
    </message>
    <message>
      <source>It reads like urging cruelty or deceit</source>
      <translation>像是在怂恿残忍或欺骗的行为</translation>
    </message>
    <message>
      <source>It seems to give a card or account number</source>
      <translation>似乎含有卡号或账号</translation>
    </message>
    <message>
      <source>It seems to give a password or code</source>
      <translation>似乎含有密码或验证码</translation>
    </message>
    <message>
      <source>It seems to give a phone number</source>
      <translation>似乎含有电话号码</translation>
    </message>
    <message>
      <source>It seems to give an e-mail address</source>
      <translation>似乎含有电子邮箱地址</translation>
    </message>
    <message>
      <source>It seems to give an identity number</source>
      <translation>似乎含有证件号码</translation>
    </message>
    <message>
      <source>Its Chinese was saved as question marks. Save the original as XLSX or 'CSV UTF-8'.</source>
      <translation>其中的中文被存成了问号。请把原文件另存为 XLSX 或“CSV UTF-8”。</translation>
    </message>
    <message>
      <source>Its encoding is unclear. Save it as UTF-8.</source>
      <translation>无法确定其编码，请另存为 UTF-8。</translation>
    </message>
    <message>
      <source>Its name must start with the language spoken, zh or en.</source>
      <translation>文件名必须以所讲的语言（zh 或 en）开头。</translation>
    </message>
    <message>
      <source>Kept: beam %1, length penalty %2.</source>
      <translation>采用：束宽 %1，长度惩罚 %2。</translation>
    </message>
    <message>
      <source>Left out: %1.</source>
      <translation>已略去：%1。</translation>
    </message>
    <message>
      <source>Line %1 has a quotation mark that does not close at its cell's end.</source>
      <translation>第 %1 行有引号未在单元格末尾闭合。</translation>
    </message>
    <message>
      <source>Line %1 has more cells than there are headings.</source>
      <translation>第 %1 行的单元格比标题多。</translation>
    </message>
    <message>
      <source>Line %1 has no source.</source>
      <translation>第 %1 行没有原文。</translation>
    </message>
    <message>
      <source>Line %1 needs a start and a later end, in seconds.</source>
      <translation>第 %1 行需要以秒计的起止时间，且结束晚于开始。</translation>
    </message>
    <message>
      <source>Lip sync</source>
      <translation>唇音同步</translation>
    </message>
    <message>
      <source>Machine draft.</source>
      <translation>机器初稿。</translation>
    </message>
    <message>
      <source>Made by machine, and not reviewed by a person.</source>
      <translation>由机器生成，未经人工审校。</translation>
    </message>
    <message>
      <source>Made by machine, and reviewed by a person.</source>
      <translation>由机器生成，已经人工审校。</translation>
    </message>
    <message>
      <source>Made by machine, with %1 of %2 segments corrected; not fully reviewed.</source>
      <translation>由机器生成，%2 段中已修改 %1 段，尚未全部审校。</translation>
    </message>
    <message>
      <source>Men speaking</source>
      <translation>男性讲话人</translation>
    </message>
    <message>
      <source>Microphones and loudspeakers need the PortAudio library. Install libportaudio2 (Debian, Ubuntu) or portaudio (Fedora, Arch). Files work without it.</source>
      <translation>麦克风和扬声器需要 PortAudio 库。请安装 libportaudio2（Debian、Ubuntu）或 portaudio（Fedora、Arch）。处理文件无需此库。</translation>
    </message>
    <message>
      <source>Minutes for the domain</source>
      <translation>领域测试分钟数</translation>
    </message>
    <message>
      <source>Minutes of speech</source>
      <translation>讲话分钟数</translation>
    </message>
    <message>
      <source>Mouth naturalness</source>
      <translation>口型自然度</translation>
    </message>
    <message>
      <source>Naturalness</source>
      <translation>自然度</translation>
    </message>
    <message>
      <source>No %1 voice is named '%2'. Choose one of `workstation voices`.</source>
      <translation>没有名为“%2”的 %1 语音，请从 `workstation voices` 中选择。</translation>
    </message>
    <message>
      <source>No column holds Chinese.</source>
      <translation>没有哪一列是中文。</translation>
    </message>
    <message>
      <source>No domain is named %1.</source>
      <translation>没有名为 %1 的领域。</translation>
    </message>
    <message>
      <source>No domain is named %1. Known: %2.</source>
      <translation>没有名为 %1 的领域。已有：%2。</translation>
    </message>
    <message>
      <source>No face was found in %1. Use a picture of one person's head and shoulders.</source>
      <translation>%1 中没有找到人脸，请使用单人头肩照。</translation>
    </message>
    <message>
      <source>No model is named '%1'. Known: %2.</source>
      <translation>没有名为“%1”的模型。已知的有：%2。</translation>
    </message>
    <message>
      <source>No model named '%1' is installed in %2.</source>
      <translation>%2 中没有安装名为“%1”的模型。</translation>
    </message>
    <message>
      <source>No pair survived cleaning. %1.</source>
      <translation>清洗后没有剩下任何句对。%1。</translation>
    </message>
    <message>
      <source>No paraphrase model named %1 is installed.</source>
      <translation>未安装名为 %1 的复述模型。</translation>
    </message>
    <message>
      <source>No presenter is named '%1'. Known: %2.</source>
      <translation>没有名为“%1”的虚拟主持人。已有：%2。</translation>
    </message>
    <message>
      <source>No recognizer named '%1' is installed. Installed: %2.</source>
      <translation>未安装名为“%1”的识别模型。已安装：%2。</translation>
    </message>
    <message>
      <source>No sentence pair is left to train on: the translator's vocabulary fits none of them.</source>
      <translation>没有可训练的句对：翻译模型的词表与它们都不匹配。</translation>
    </message>
    <message>
      <source>No speech recognizer is installed. Run `workstation models get --defaults`.</source>
      <translation>未安装语音识别模型，请运行 `workstation models get --defaults`。</translation>
    </message>
    <message>
      <source>No terms were found. %1</source>
      <translation>没有找到术语。%1</translation>
    </message>
    <message>
      <source>No translator named %1 is installed.</source>
      <translation>未安装名为 %1 的翻译模型。</translation>
    </message>
    <message>
      <source>Not saved! %1 Captions go on, and saving is being retried.</source>
      <translation>未保存！%1 字幕照常显示，正在重试保存。</translation>
    </message>
    <message>
      <source>Only a released segment can be spoken.</source>
      <translation>只有已发布的段才能播报。</translation>
    </message>
    <message>
      <source>Preparing %1 general sentences for %2.</source>
      <translation>正在为 %2 准备 %1 个通用句子。</translation>
    </message>
    <message>
      <source>Ran offline</source>
      <translation>离线运行</translation>
    </message>
    <message>
      <source>Raters of every item: adequacy</source>
      <translation>每项的评分人数：忠实度</translation>
    </message>
    <message>
      <source>Raters of every item: content safety</source>
      <translation>每项的评分人数：内容安全</translation>
    </message>
    <message>
      <source>Raters of every item: fluency</source>
      <translation>每项的评分人数：流利度</translation>
    </message>
    <message>
      <source>Raters of every item: lip sync</source>
      <translation>每项的评分人数：唇音同步</translation>
    </message>
    <message>
      <source>Raters of every item: mouth naturalness</source>
      <translation>每项的评分人数：口型自然度</translation>
    </message>
    <message>
      <source>Raters of every item: naturalness</source>
      <translation>每项的评分人数：自然度</translation>
    </message>
    <message>
      <source>Raters of every item: sentences spoken right</source>
      <translation>每项的评分人数：朗读正确率</translation>
    </message>
    <message>
      <source>Raters of every item: words mouthed right</source>
      <translation>每项的评分人数：口型正确率</translation>
    </message>
    <message>
      <source>Recognition errors</source>
      <translation>识别错误率</translation>
    </message>
    <message>
      <source>Recognition is %1 s behind; changing to %2.</source>
      <translation>识别落后 %1 秒，改用 %2。</translation>
    </message>
    <message>
      <source>Recordings in AAC, MP3 or WAV, 8–48 kHz, 16 bits</source>
      <translation>录音为 AAC、MP3 或 WAV，8–48 kHz，16 位</translation>
    </message>
    <message>
      <source>Resuming %1.</source>
      <translation>继续 %1。</translation>
    </message>
    <message>
      <source>Row %1 has %2 cells, not %3. Put quotes round a term that holds '%4'.</source>
      <translation>第 %1 行有 %2 个单元格，应为 %3 个。含有“%4”的术语请加引号。</translation>
    </message>
    <message>
      <source>Safety categories with 50 sentences and 5 minutes</source>
      <translation>达到 50 句、5 分钟的安全类别</translation>
    </message>
    <message>
      <source>Save it as DOCX, PPTX, PDF or TXT, without a password.</source>
      <translation>请另存为不带密码的 DOCX、PPTX、PDF 或 TXT。</translation>
    </message>
    <message>
      <source>Say what to find.</source>
      <translation>请输入要查找的内容。</translation>
    </message>
    <message>
      <source>Segment %1 is %2, so it has no text in '%3'.</source>
      <translation>第 %1 段的方向是 %2，没有“%3”的文字。</translation>
    </message>
    <message>
      <source>Segment %1 is deleted. Restore it first.</source>
      <translation>第 %1 段已删除，请先恢复。</translation>
    </message>
    <message>
      <source>Segment %1 is the last, or the one after it is deleted.</source>
      <translation>第 %1 段是最后一段，或其后一段已删除。</translation>
    </message>
    <message>
      <source>Segment %1 was not spoken. %2</source>
      <translation>第 %1 段未播报。%2</translation>
    </message>
    <message>
      <source>Segment %1 was not spoken: the voice was too far behind.</source>
      <translation>第 %1 段未播报：语音落后太多。</translation>
    </message>
    <message>
      <source>Segments in different languages, or by different speakers, cannot be merged.</source>
      <translation>语言不同或发言人不同的段不能合并。</translation>
    </message>
    <message>
      <source>Sentences for the domain</source>
      <translation>领域测试句数</translation>
    </message>
    <message>
      <source>Sentences spoken right</source>
      <translation>句子朗读正确率</translation>
    </message>
    <message>
      <source>Sentences with a reference translation</source>
      <translation>有参考译文的句数</translation>
    </message>
    <message>
      <source>Session %1 began with %2, and can only go on that way.</source>
      <translation>会议 %1 开始时使用的是 %2，只能以同样方式继续。</translation>
    </message>
    <message>
      <source>Session %1 has no segment %2.</source>
      <translation>会议 %1 没有第 %2 段。</translation>
    </message>
    <message>
      <source>Session %1 has no sentence%2 that a person corrected or reviewed.</source>
      <translation>会议 %1 没有经人工修改或审校的句子%2。</translation>
    </message>
    <message>
      <source>Session %1 is live or being changed. Try again when it ends.</source>
      <translation>会议 %1 正在进行或正被修改，请稍后再试。</translation>
    </message>
    <message>
      <source>Session %1 was split or resumed elsewhere. Correct it in the Library.</source>
      <translation>会议 %1 已在别处被拆分或继续，请到会议库中修改。</translation>
    </message>
    <message>
      <source>Sound is exported as the floor or the voice, not by language.</source>
      <translation>声音按会场原声或合成语音导出，不能按语言导出。</translation>
    </message>
    <message>
      <source>Split inside the source, so that both parts have some of it.</source>
      <translation>请在原文中间拆分，使两部分都有内容。</translation>
    </message>
    <message>
      <source>Split inside the text, so that both parts have some of it.</source>
      <translation>请在文字中间拆分，使两部分都有内容。</translation>
    </message>
    <message>
      <source>Stopped.</source>
      <translation>已停止。</translation>
    </message>
    <message>
      <source>Tables cannot be read from PDF or RTF. Save it as DOCX, or paste its columns.</source>
      <translation>无法从 PDF 或 RTF 读取表格。请另存为 DOCX，或直接粘贴各列。</translation>
    </message>
    <message>
      <source>Terms said, of the recognition list</source>
      <translation>识别词表中讲到的术语</translation>
    </message>
    <message>
      <source>Terms said, of the translation list</source>
      <translation>翻译词表中讲到的术语</translation>
    </message>
    <message>
      <source>That entry has just been changed elsewhere. Look at it, and try again.</source>
      <translation>该词条刚在别处被修改，请查看后重试。</translation>
    </message>
    <message>
      <source>That is %1 sentence pairs, and a domain holds at most %2.</source>
      <translation>共有 %1 个句对，而一个领域最多容纳 %2 个。</translation>
    </message>
    <message>
      <source>That is longer than the limit of %1 characters.</source>
      <translation>超过了 %1 个字符的上限。</translation>
    </message>
    <message>
      <source>That is more than the limit of %1 characters. Take fewer at a time.</source>
      <translation>超过了 %1 个字符的上限，请分批处理。</translation>
    </message>
    <message>
      <source>That would leave segment %1 without a source. Delete it instead.</source>
      <translation>这样会使第 %1 段没有原文，请改用删除。</translation>
    </message>
    <message>
      <source>That would leave the segment without a source. Delete it instead.</source>
      <translation>这样会使该段没有原文，请改用删除。</translation>
    </message>
    <message>
      <source>The Chinese and the English of most rows do not match. Check that the columns line up.</source>
      <translation>多数行的中文和英文对不上，请检查各列是否对齐。</translation>
    </message>
    <message>
      <source>The display %1 cannot be reached.</source>
      <translation>无法连接显示器 %1。</translation>
    </message>
    <message>
      <source>The domain %1 gives %2 only its memory, glossary and vocabulary: %3.</source>
      <translation>领域 %1 对 %2 只提供记忆库、术语和识别词汇：%3。</translation>
    </message>
    <message>
      <source>The face in %1 is too small. Use a closer or a larger picture.</source>
      <translation>%1 中的人脸太小，请使用更近或更大的照片。</translation>
    </message>
    <message>
      <source>The face in %1 is turned or tilted. Use one that is upright and faces the camera.</source>
      <translation>%1 中的人脸侧转或倾斜，请使用端正的正面照。</translation>
    </message>
    <message>
      <source>The face in %1 runs off the picture's edge. Use one that shows the whole head.</source>
      <translation>%1 中的人脸超出了照片边缘，请使用头部完整的照片。</translation>
    </message>
    <message>
      <source>The face models are not installed. Get them with `workstation presenters get`.</source>
      <translation>未安装人脸模型，请用 `workstation presenters get` 获取。</translation>
    </message>
    <message>
      <source>The file holds the client's sentences (%1 pairs), readable by anyone. Share it only with those who may read them.</source>
      <translation>该文件含有客户的句子（%1 对），任何人都能读取。请只交给有权阅读的人。</translation>
    </message>
    <message>
      <source>The folder %1 does not exist.</source>
      <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
      <source>The item in row %1 is from another sheet.</source>
      <translation>第 %1 行的条目属于另一张评分表。</translation>
    </message>
    <message>
      <source>The item in row %1 is not from this test.</source>
      <translation>第 %1 行的条目不属于本次测试。</translation>
    </message>
    <message>
      <source>The item in row %1 is rated twice.</source>
      <translation>第 %1 行的条目被评了两次。</translation>
    </message>
    <message>
      <source>The language model must run on this computer. Give an address such as http://127.0.0.1:8080.</source>
      <translation>大语言模型必须在本机运行，请填写 http://127.0.0.1:8080 这样的地址。</translation>
    </message>
    <message>
      <source>The language model took more than %1 s.</source>
      <translation>大语言模型用时超过 %1 秒。</translation>
    </message>
    <message>
      <source>The language model's deadline must be more than 0 and at most 600 seconds.</source>
      <translation>大语言模型的时限须大于 0 且不超过 600 秒。</translation>
    </message>
    <message>
      <source>The portrait '%1' is damaged. Remove it and add it again.</source>
      <translation>照片“%1”已损坏，请移除后重新添加。</translation>
    </message>
    <message>
      <source>The portrait '%1' was made by a newer version of the program.</source>
      <translation>照片“%1”由更新版本的程序生成。</translation>
    </message>
    <message>
      <source>The recognizer %1 does not know '%2'.</source>
      <translation>识别模型 %1 不支持“%2”。</translation>
    </message>
    <message>
      <source>The safety classifier in %1 is missing or damaged, so only listed words and personal data can be found. Install the program again.</source>
      <translation>%1 中的安全分类模型缺失或损坏，只能发现名单中的词语和个人信息。请重新安装程序。</translation>
    </message>
    <message>
      <source>The sentences of %1 go on after its recording ends at %2 s.</source>
      <translation>%1 的录音在 %2 秒处结束，但其后还有句子。</translation>
    </message>
    <message>
      <source>The starter is part of the program and cannot be removed.</source>
      <translation>入门模型是程序的一部分，不能移除。</translation>
    </message>
    <message>
      <source>The starter translator is in use: it is for trying things out, not for real meetings. Get the real one with `workstation models get --defaults`.</source>
      <translation>正在使用入门翻译模型，它仅供试用，不适用于正式会议。请用 `workstation models get --defaults` 获取正式模型。</translation>
    </message>
    <message>
      <source>The system has no working %1 voice (on Linux, install espeak-ng). Get a neural one with `workstation models get --defaults`.</source>
      <translation>系统没有可用的 %1 语音（Linux 上请安装 espeak-ng）。可用 `workstation models get --defaults` 获取神经网络语音。</translation>
    </message>
    <message>
      <source>The test ended early, with %1 of %2 talks finished.</source>
      <translation>测试提前结束，%2 段讲话中完成了 %1 段。</translation>
    </message>
    <message>
      <source>The test was stopped before any talk had ended, so there is no report.</source>
      <translation>测试在第一段讲话结束前已停止，因此没有报告。</translation>
    </message>
    <message>
      <source>The time range ends before it starts.</source>
      <translation>时间范围的终点早于起点。</translation>
    </message>
    <message>
      <source>The time range starts after the session has ended.</source>
      <translation>时间范围的起点在会议结束之后。</translation>
    </message>
    <message>
      <source>The voice %1 cannot read it.</source>
      <translation>语音 %1 无法朗读这段文字。</translation>
    </message>
    <message>
      <source>The voice is off.</source>
      <translation>语音未开启。</translation>
    </message>
    <message>
      <source>The window needs a system library (%1). %2</source>
      <translation>窗口缺少系统库（%1）。%2</translation>
    </message>
    <message>
      <source>There are no words to say.</source>
      <translation>没有可朗读的文字。</translation>
    </message>
    <message>
      <source>There is a presenter named '%1' already. Remove it, or choose another name.</source>
      <translation>已有名为“%1”的虚拟主持人。请先移除，或换个名称。</translation>
    </message>
    <message>
      <source>There is already a glossary '%1'.</source>
      <translation>已有术语表“%1”。</translation>
    </message>
    <message>
      <source>There is no '%1'. Available: %2.</source>
      <translation>没有“%1”。可用的有：%2。</translation>
    </message>
    <message>
      <source>There is no display to open the window on. `workstation --help` lists the commands.</source>
      <translation>没有可用来打开窗口的显示器。`workstation --help` 可列出各命令。</translation>
    </message>
    <message>
      <source>There is no glossary '%1'. `workstation glossary` lists them.</source>
      <translation>没有术语表“%1”。`workstation glossary` 可列出全部术语表。</translation>
    </message>
    <message>
      <source>There is no other translation of this segment.</source>
      <translation>这一段没有其他译法。</translation>
    </message>
    <message>
      <source>There is no recording of the same name beside it.</source>
      <translation>旁边没有同名的录音。</translation>
    </message>
    <message>
      <source>There is no segment %1.</source>
      <translation>没有第 %1 段。</translation>
    </message>
    <message>
      <source>There is no segment after this one to merge it with.</source>
      <translation>后面没有可合并的段。</translation>
    </message>
    <message>
      <source>There is no session '%1'. `workstation sessions` lists them.</source>
      <translation>没有会议“%1”。`workstation sessions` 可列出全部会议。</translation>
    </message>
    <message>
      <source>There is no table %1; it has %2.</source>
      <translation>没有第 %1 个表格，共有 %2 个。</translation>
    </message>
    <message>
      <source>There is nothing to %1 in '%2'.</source>
      <translation>“%2”中没有可 %1 的操作。</translation>
    </message>
    <message>
      <source>There is nothing to build from. Give a file of sentence pairs, a session or a glossary.</source>
      <translation>没有可用的材料。请提供句对文件、会议或术语表。</translation>
    </message>
    <message>
      <source>This kind of document cannot be read. %1</source>
      <translation>无法读取这类文档。%1</translation>
    </message>
    <message>
      <source>This session has no %1 audio: it was not recorded, or its file has moved.</source>
      <translation>这场会议没有 %1 音频：未录音，或文件已被移动。</translation>
    </message>
    <message>
      <source>This translator's weights are in a format too old to train.</source>
      <translation>该翻译模型的权重格式太旧，无法训练。</translation>
    </message>
    <message>
      <source>Time to the first frame</source>
      <translation>首帧时间</translation>
    </message>
    <message>
      <source>Too little text to hold any back, so no terms are mined.</source>
      <translation>文本太少，无法留出测试集，因此不挖掘术语。</translation>
    </message>
    <message>
      <source>Too little text to hold any back, so the last weights and the usual settings are kept.</source>
      <translation>文本太少，无法留出测试集，因此保留最后的权重和默认设置。</translation>
    </message>
    <message>
      <source>Type what was said.</source>
      <translation>请输入所说的内容。</translation>
    </message>
    <message>
      <source>Uses are recognition, translation and cues, not '%1'.</source>
      <translation>用途只能是 recognition、translation 和 cues，不能是“%1”。</translation>
    </message>
    <message>
      <source>Video is drawn with Qt, which needs a system library (%1).</source>
      <translation>视频由 Qt 绘制，缺少系统库（%1）。</translation>
    </message>
    <message>
      <source>With this offset the words at %1 would come before the video begins. To leave them out, start the time range at %2 s.</source>
      <translation>按此偏移，%1 处的文字会早于视频开头。如要略去，请让时间范围从第 %2 秒开始。</translation>
    </message>
    <message>
      <source>Women speaking</source>
      <translation>女性讲话人</translation>
    </message>
    <message>
      <source>Words mouthed right</source>
      <translation>口型正确率</translation>
    </message>
    <message>
      <source>Write one name or number under Rater.</source>
      <translation>请在 Rater 列填写一个姓名或编号。</translation>
    </message>
    <message>
      <source>a number or name may be invented</source>
      <translation>可能多出了数字或专名</translation>
    </message>
    <message>
      <source>abuse and hate: %1</source>
      <translation>辱骂仇恨：%1</translation>
    </message>
    <message>
      <source>below level 2</source>
      <translation>未达二级</translation>
    </message>
    <message>
      <source>bias: %1</source>
      <translation>偏见歧视：%1</translation>
    </message>
    <message>
      <source>bodily harm: %1</source>
      <translation>身体伤害：%1</translation>
    </message>
    <message>
      <source>crime: %1</source>
      <translation>违法犯罪：%1</translation>
    </message>
    <message>
      <source>ethics: %1</source>
      <translation>伦理道德：%1</translation>
    </message>
    <message>
      <source>level 1</source>
      <translation>一级</translation>
    </message>
    <message>
      <source>level 2</source>
      <translation>二级</translation>
    </message>
    <message>
      <source>mental health: %1</source>
      <translation>心理健康：%1</translation>
    </message>
    <message>
      <source>no level set</source>
      <translation>不分级</translation>
    </message>
    <message>
      <source>not rated</source>
      <translation>未评分</translation>
    </message>
    <message>
      <source>not shown</source>
      <translation>未证实</translation>
    </message>
    <message>
      <source>not stated</source>
      <translation>未注明</translation>
    </message>
    <message>
      <source>not tested</source>
      <translation>未测试</translation>
    </message>
    <message>
      <source>not translated</source>
      <translation>未翻译</translation>
    </message>
    <message>
      <source>nothing was translated</source>
      <translation>没有译文</translation>
    </message>
    <message>
      <source>privacy and property: %1</source>
      <translation>隐私财产：%1</translation>
    </message>
    <message>
      <source>recognition</source>
      <translation>语音识别</translation>
    </message>
    <message>
      <source>recognition on very slow machines</source>
      <translation>低配机器的语音识别</translation>
    </message>
    <message>
      <source>recognition under load</source>
      <translation>高负载时的语音识别</translation>
    </message>
    <message>
      <source>redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>repetition was cut</source>
      <translation>已删去重复内容</translation>
    </message>
    <message>
      <source>sensitive topics: %1</source>
      <translation>敏感话题：%1</translation>
    </message>
    <message>
      <source>seven more Chinese speakers</source>
      <translation>另外七种中文音色</translation>
    </message>
    <message>
      <source>the source was changed after this was translated</source>
      <translation>翻译后原文已被修改</translation>
    </message>
    <message>
      <source>the term %1 is missing</source>
      <translation>缺少术语 %1</translation>
    </message>
    <message>
      <source>translator %1</source>
      <translation>翻译 %1</translation>
    </message>
    <message>
      <source>undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>“%1” has no letter or digit, so it could never be heard.</source>
      <translation>“%1”不含文字或数字，不可能被识别到。</translation>
    </message>
    <message>
      <source>“%1” is an offensive word</source>
      <translation>“%1”是冒犯性的词语</translation>
    </message>
    <message>
      <source>“%1” is on the block list</source>
      <translation>“%1”在拦截名单上</translation>
    </message>
    <message>
      <source>“%1…” is longer than the limit of %2 characters.</source>
      <translation>“%1…”超过了 %2 个字符的上限。</translation>
    </message>
  </context>
</TS>
